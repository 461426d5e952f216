web: node dist/cli/src/main.js serve
