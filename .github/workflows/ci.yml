name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      matrix:
        # Goldleaf needs at least Node 20, and it installs Node 24 in containers and on Gradescope.
        node: [20, 24]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      # Wider than bubblewrap's own AppArmor profile, since the tests also use unshare.
      - name: Allow namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - uses: mamba-org/setup-micromamba@v2
      - run: bash .ci/run

  # A pull request that changes a package must add a changeset. The release pull request is exempt,
  # because it is the one that uses the changesets up.
  changesets:
    if: github.event_name == 'pull_request' && github.head_ref != 'changeset-release/main'
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
        with:
          # The comparison needs origin/main, and the commit where this branch left it.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npx -y pnpm@10 install --frozen-lockfile
      - run: npx -y pnpm@10 changeset status --since=origin/main

  # While main has changesets, this keeps a pull request open that applies them. Merging it publishes
  # the packages that are not private: @goldleaf/bst and @goldleaf/question-tree.
  release:
    if: github.event_name == 'push'
    needs: ci
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    concurrency: release
    permissions:
      contents: write # Pushes the release branch and the tags.
      pull-requests: write # Opens the release pull request.
    steps:
      - uses: actions/checkout@v4
        with:
          # A changelog names the commit that added each changeset.
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npx -y pnpm@10 install --frozen-lockfile
      - uses: changesets/action@v1
        with:
          version: npx -y pnpm@10 bump
          publish: npx -y pnpm@10 release
          commit: Version the packages
          title: Version the packages
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
