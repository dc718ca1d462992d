# Publishes the site on GitHub Pages. In the repository's settings, set Pages' source to GitHub Actions.
# The variable BETVERDICT_SOURCE, if you set it, is what pip installs in place of the SOURCE below.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    env:
      BETVERDICT_CACHE_DIR: .betverdict-cache/user
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Install betverdict
        run: pip install "$SOURCE"
        env:
          SOURCE: ${{ vars.BETVERDICT_SOURCE || '.' }}
      # A cache cannot be changed, so each run saves a new one and starts from the latest.
      - uses: actions/cache@v6
        with:
          path: .betverdict-cache
          key: betverdict-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: betverdict-
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build
        run: betverdict build --strict --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public
          include-hidden-files: true # for .well-known
      - id: deploy
        uses: actions/deploy-pages@v5
