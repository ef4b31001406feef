appId: dev.gatehouse.app
productName: Gatehouse
directories:
  output: release
files:
  - dist/**
  - '!dist/.built'
  # Electron has Node-API 10, so it uses better-sqlite3 13 and its prebuilt binaries.
  - '!node_modules/better-sqlite3-node20/**'
  - '!node_modules/better-sqlite3/{deps,src}/**'
  - '!node_modules/@ast-grep/lang-*/{src/**,type.d.ts}'
npmRebuild: false
# The analysis worker is a plain Node process: it, its chunks and their packages must be real files.
asarUnpack:
  - package.json
  - dist/*.js
  - dist/analyzers/**
  - node_modules/**
linux:
  target: AppImage
  category: Development
mac:
  target: dmg
  category: public.app-category.developer-tools
win:
  target: nsis
