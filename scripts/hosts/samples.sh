# shellcheck shell=bash disable=SC2154

# Prints the code of a page's samples, and fails if it has none: samples LANGUAGE PAGE
samples() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" "$checkout/docs/$2" | grep -v '^```'
}
