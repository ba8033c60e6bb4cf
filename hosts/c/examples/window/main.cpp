// Arrows walk, Space jumps, X cuts, and dragging looks. Given a path, it plays by itself for a
// moment, and saves a picture there as a BMP.
#include "game.hpp"

#include <cstdio>

static void play(Game &game, SDL_Renderer *renderer) {
    const Uint8 *keys = SDL_GetKeyboardState(nullptr);
    auto axis = [&](SDL_Scancode plus, SDL_Scancode minus) {
        return float(keys[plus] - keys[minus]);
    };
    float owed = 0;
    for (Uint64 last = SDL_GetTicks64();;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) {
                return;
            } else if (event.type == SDL_MOUSEMOTION && event.motion.state) {
                game.look(0.2f * float(event.motion.xrel), -0.2f * float(event.motion.yrel));
            } else if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_x) {
                game.cut();
            }
        }
        Uint64 now = SDL_GetTicks64();
        owed += std::min(0.25f, float(now - last) / 1000);
        for (last = now; owed >= Game::DT; owed -= Game::DT) {
            game.tick(axis(SDL_SCANCODE_RIGHT, SDL_SCANCODE_LEFT),
                      axis(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN), keys[SDL_SCANCODE_SPACE]);
        }
        game.picture(owed / Game::DT).paint(renderer);
        SDL_RenderPresent(renderer);
    }
}

static void save_picture(Game &game, SDL_Renderer *renderer, const char *path) {
    for (int tick = 0; tick < 200; tick++) {
        game.tick(0, tick > 180 ? 0.8f : 0, false);
    }
    game.picture(1).paint(renderer);
    SDL_Surface *image =
        SDL_CreateRGBSurfaceWithFormat(0, Canvas::WIDTH, Canvas::HEIGHT, 24, SDL_PIXELFORMAT_BGR24);
    bool failed = !image ||
                  SDL_RenderReadPixels(renderer, nullptr, image->format->format, image->pixels,
                                       image->pitch) ||
                  SDL_SaveBMP(image, path);
    SDL_FreeSurface(image);
    if (failed) {
        throw std::runtime_error(SDL_GetError());
    }
}

int main(int count, char **arguments) try {
    SDL_Window *window = nullptr;
    SDL_Renderer *renderer = nullptr;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) ||
        SDL_CreateWindowAndRenderer(Canvas::WIDTH, Canvas::HEIGHT, 0, &window, &renderer)) {
        throw std::runtime_error(SDL_GetError());
    }
    SDL_SetWindowTitle(window, "anyup: arrows walk, Space jumps, X cuts, dragging looks");
    Game game;
    count > 1 ? save_picture(game, renderer, arguments[1]) : play(game, renderer);
    SDL_Quit();
    return 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
}
