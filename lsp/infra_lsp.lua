-- The configuration that vim.lsp.enable('infra_lsp') loads. See :help infra-lsp.
local buffer = require('infra_lsp.buffer')
local server = require('infra_lsp.server')

---@type vim.lsp.Config
return {
  cmd = server.start,
  filetypes = { 'python', 'yaml', 'json' },
  -- vim.lsp.buf.rename() drops the reason for a refusal if it has another server to try.
  capabilities = { experimental = { infraLspShowRefusals = true } },
  commands = {
    ['infra-lsp.showReaders'] = function(command, context)
      local encoding = assert(vim.lsp.get_client_by_id(context.client_id)).offset_encoding
      local items = vim.lsp.util.locations_to_items(command.arguments[3], encoding)
      vim.fn.setqflist({}, ' ', { title = command.title, items = items })
      vim.cmd('botright copen')
    end,
  },
  -- Neovim attaches only if on_dir is called.
  root_dir = function(bufnr, on_dir)
    if not buffer.is_served(bufnr) then
      return
    end
    if server.is_installed() then
      on_dir(buffer.root(bufnr))
    elseif buffer.uses_pulumi(bufnr) then
      server.report_missing()
    end
  end,
}
