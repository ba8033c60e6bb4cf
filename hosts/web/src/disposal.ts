/// <reference lib="esnext.disposable" preserve="true" />

/** Something that holds memory of its own. `using` disposes of it too. */
export abstract class DisposableBase implements Disposable {
  static {
    // Compilers use the registered symbol for an engine that lacks the built-in one.
    const key = (Symbol as Partial<SymbolConstructor>).dispose ?? Symbol.for('Symbol.dispose');
    Reflect.set(this.prototype, key, function (this: DisposableBase) {
      this.dispose();
    });
  }

  declare [Symbol.dispose]: () => void;

  /** Frees it now. A second call does nothing. */
  abstract dispose(): void;
}
