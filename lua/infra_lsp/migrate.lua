-- The two migrate commands. The server edits the buffers, and nothing is saved.
local server = require('infra_lsp.server')

local M = {}

---@class infra_lsp.Skip: lsp.Location
---@field reason string
---@field message string

---@class infra_lsp.Summary
---@field converted integer
---@field message string
---@field skipped infra_lsp.Skip[]
---@field summary? string the message without the next step; an older server has none
---@field errors string[] one for each file or SDK that could not be read

--- Puts what could not be migrated in a quickfix list.
---@param summary infra_lsp.Summary
---@param encoding string
local function list_remainder(summary, encoding)
  local items = vim.lsp.util.locations_to_items(summary.skipped, encoding)
  for _, item in ipairs(items) do
    item.text = ('%s: %s'):format(item.user_data.reason, item.user_data.message)
  end
  for _, message in ipairs(summary.errors) do
    table.insert(items, { text = message })
  end
  vim.fn.setqflist({}, ' ', { title = 'infra-lsp: not migrated', items = items })
end

---@param summary infra_lsp.Summary
---@param encoding string
local function report(summary, encoding)
  local parts = { summary.summary or summary.message }
  if summary.converted > 0 then
    table.insert(parts, 'Save with :wall, then confirm with "pulumi preview --expect-no-changes".')
  end
  if #summary.skipped + #summary.errors > 0 then
    list_remainder(summary, encoding)
    table.insert(parts, 'See :copen for the reasons.')
  end
  server.notify(table.concat(parts, ' '))
end

---@param client? vim.lsp.Client
---@param command string
---@param arguments? any[]
local function execute(client, command, arguments)
  if not client then
    local message = 'the server is not attached to this buffer. Open a Python file, or see :checkhealth infra_lsp.'
    return server.notify(message, vim.log.levels.WARN)
  end
  local token = ('%s-%d'):format(command, vim.uv.hrtime())
  local params = { command = command, arguments = arguments, workDoneToken = token }
  client:request('workspace/executeCommand', params, function(err, summary)
    if err then
      server.notify(err.message, vim.log.levels.ERROR)
    else
      report(summary, client.offset_encoding)
    end
  end)
end

---@return vim.lsp.Client?
local function attached()
  return vim.lsp.get_clients({ name = 'infra_lsp', bufnr = 0 })[1]
end

--- Migrates the current buffer.
function M.file()
  execute(attached(), 'infra-lsp.migrateFile', { vim.uri_from_bufnr(0) })
end

--- Migrates the current buffer's workspace. From any other window, such as a file tree, it
--- migrates the only open workspace.
function M.workspace()
  local running = vim.lsp.get_clients({ name = 'infra_lsp' })
  execute(attached() or (#running == 1 and running[1] or nil), 'infra-lsp.migrateWorkspace')
end

return M
