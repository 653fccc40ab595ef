// Runs ty beside infra-lsp, as a user's Python extension would. The test that packs it supplies the path.

const { LanguageClient } = require('vscode-languageclient/node');

exports.activate = () =>
  new LanguageClient('ty', 'ty', { command: process.env.TY, args: ['server'] }, { documentSelector: ['python'] }).start();
