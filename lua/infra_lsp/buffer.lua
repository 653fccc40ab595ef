-- Which buffers the server is for, and which workspace each belongs to.
local M = {}

local project_files = { 'Pulumi.yaml', 'Pulumi.yml' }

--- Whether the lines of a Pulumi.yaml name yaml as the runtime, in either of its forms.
---@param lines string[]
---@return boolean
local function has_yaml_runtime(lines)
  local runtime = ('\n' .. table.concat(lines, '\n') .. '\nend'):match('\nruntime:(.-)\n%a') or ''
  return runtime:match('^%s*["\']?yaml%f[%W]') ~= nil or runtime:match('name:%s*["\']?yaml%f[%W]') ~= nil
end

--- Whether the buffer is a stack's file, a Pulumi YAML program, or a Pulumi.yaml with a config section.
---@param bufnr integer
---@return boolean
local function is_pulumi_yaml(bufnr)
  local path = vim.api.nvim_buf_get_name(bufnr)
  local name = vim.fs.basename(path)
  if vim.list_contains(project_files, name) then
    local lines = vim.api.nvim_buf_get_lines(bufnr, 0, -1, false)
    return has_yaml_runtime(lines)
      or vim.iter(lines):any(function(line)
        return line:match('^config:') ~= nil
      end)
  end
  if name == 'Main.yaml' or name == 'Main.json' then
    local project = vim.fs.find(project_files, { path = vim.fs.dirname(path), upward = true, type = 'file' })[1]
    return project ~= nil and vim.fn.filereadable(project) == 1 and has_yaml_runtime(vim.fn.readfile(project))
  end
  return name:match('^Pulumi%..+%.ya?ml$') ~= nil
end

--- Whether the buffer is a Python file or one of Pulumi's on disk. Unnamed buffers and those of other
--- plugins (fugitive://, scp://) have no project.
---@param bufnr integer
---@return boolean
function M.is_served(bufnr)
  local name = vim.api.nvim_buf_get_name(bufnr)
  if name == '' or name:match('^%a[%w+.-]+://') then
    return false
  end
  return vim.bo[bufnr].filetype == 'python' or is_pulumi_yaml(bufnr)
end

--- Whether the buffer is plainly part of a Pulumi program. The plugin keeps quiet in all others.
---@param bufnr integer
---@return boolean
function M.uses_pulumi(bufnr)
  if is_pulumi_yaml(bufnr) or vim.fs.root(bufnr, project_files) then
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
