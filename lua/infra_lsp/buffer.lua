-- Which buffers the server is for, and which workspace each belongs to.
local M = {}

local project_files = { 'Pulumi.yaml', 'Pulumi.yml' }

--- Whether the buffer is a stack's file, or a Pulumi.yaml with a config section.
---@param bufnr integer
---@return boolean
local function is_stack_file(bufnr)
  local name = vim.fs.basename(vim.api.nvim_buf_get_name(bufnr))
  if vim.list_contains(project_files, name) then
    return vim.iter(vim.api.nvim_buf_get_lines(bufnr, 0, -1, false)):any(function(line)
      return line:match('^config:') ~= nil
    end)
  end
  return name:match('^Pulumi%..+%.ya?ml$') ~= nil
end

--- Whether the buffer is a Python or stack file on disk. Unnamed buffers and those of other
--- plugins (fugitive://, scp://) have no project.
---@param bufnr integer
---@return boolean
function M.is_served(bufnr)
  local name = vim.api.nvim_buf_get_name(bufnr)
  if name == '' or name:match('^%a[%w+.-]+://') then
    return false
  end
  return vim.bo[bufnr].filetype == 'python' or is_stack_file(bufnr)
end

--- Whether the buffer is plainly part of a Pulumi program. The plugin keeps quiet in all others.
---@param bufnr integer
---@return boolean
function M.uses_pulumi(bufnr)
  if is_stack_file(bufnr) or vim.fs.root(bufnr, project_files) then
    return true
  end
  return vim.iter(vim.api.nvim_buf_get_lines(bufnr, 0, -1, false)):any(function(line)
    return line:match('^%s*import%s.*%f[%w_]pulumi') or line:match('^%s*from%s+pulumi')
  end)
end

--- The buffer's workspace. The repository comes first, because one server handles all of its
--- projects and a value may be built in one and used in another.
---@param bufnr integer
---@return string
function M.root(bufnr)
  return vim.fs.root(bufnr, '.git')
    or vim.fs.root(bufnr, project_files)
    or vim.fs.root(bufnr, { 'infra-lsp.toml', 'pyproject.toml', 'requirements.txt', '.venv', 'venv' })
    or vim.fs.dirname(vim.api.nvim_buf_get_name(bufnr))
end

return M
