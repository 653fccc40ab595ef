-- References and rename for a project's own names, alone and with a real Python language server.
local Editor = require('editor')
local f = require('fixture')

local files = {
  ['.git/HEAD'] = '',
  ['app/Pulumi.yaml'] = 'name: app\nruntime: python\n',
  ['app/__main__.py'] = [[
import pulumi

network = pulumi.StackReference("acme/network/dev")
pulumi.export("größe", network.require_output("block"))
pulumi.export("all_tags", network.require_output("tags"))
]],
  ['network/Pulumi.yaml'] = 'name: network\nruntime: python\n',
  ['network/Pulumi.dev.yaml'] = 'config:\n  network:cidr: 10.0.0.0/16\n',
  ['network/__main__.py'] = [[
import pulumi

value = pulumi.Config().require("cidr")
pulumi.export("block", value)
pulumi.export("tags", {"team": "core"})
]],
  ['store/Pulumi.yaml'] = 'name: store\nruntime: python\n',
  ['store/__main__.py'] = 'import pulumi\nimport pulumi_gcp as gcp\n\ngcp.storage.Bucket("logs", location="US")\n',
}

local function open(name)
  return Editor.start(f.project(files, f.sdk)):open(name)
end

--- Presses grn at a text, and answers the prompt. Returns what the prompt offered.
local function rename(editor, text, to)
  editor:lua(
    [[
    local to = ...
    _G.offered = nil
    vim.ui.input = function(options, confirm)
      _G.offered = options.default
      confirm(to)
    end
  ]],
    to
  )
  editor:go_to(text)
  editor:type('grn')
  return editor:wait_lua('the prompt', 'return _G.offered')
end

--- Waits until the buffer of a file has the file's first text, with each `from` as `to`.
local function wait_renamed(editor, name, from, to)
  editor:wait_text((files[name]:gsub(from, to)), name)
end

--- Waits for the quickfix list, and returns "file:line text at the column" for each entry.
local function quickfix(editor)
  local entries = editor:wait_lua(
    'the quickfix list',
    [[
    return #vim.fn.getqflist() > 0 and vim.tbl_map(function(item)
      local name = vim.fn.fnamemodify(vim.fn.bufname(item.bufnr), ':.')
      return ('%s:%d %s'):format(name, item.lnum, item.text:sub(item.col, item.end_col - 1))
    end, vim.fn.getqflist())
  ]]
  )
  table.sort(entries)
  return entries
end

local function references(editor, text)
  editor:go_to(text)
  editor:type('grr')
  return quickfix(editor)
end

test('grr lists the references of a stack output and of a config key', function()
  f.equal(references(open('app/__main__.py'), 'block'), { 'app/__main__.py:4 block', 'network/__main__.py:4 block' })
  f.equal(
    references(open('network/Pulumi.dev.yaml'), 'cidr'),
    { 'network/Pulumi.dev.yaml:2 cidr', 'network/__main__.py:3 cidr' }
  )
end)

test('grn renames a stack output in its reader too, and gives the order of deployment', function()
  local editor = open('network/__main__.py')
  f.equal(rename(editor, 'block', 'cidr_block'), 'block')
  wait_renamed(editor, 'network/__main__.py', 'block', 'cidr_block')
  wait_renamed(editor, 'app/__main__.py', 'block', 'cidr_block')
  editor:wait_note('Deploy "network" first, then "app"')
end)

test('grn renames a config key in the stack file too', function()
  local editor = open('network/__main__.py')
  f.equal(rename(editor, 'cidr', 'range'), 'cidr')
  wait_renamed(editor, 'network/__main__.py', 'cidr', 'range')
  wait_renamed(editor, 'network/Pulumi.dev.yaml', 'cidr', 'range')
end)

test('grn renames a resource, and adds its alias', function()
  local editor = open('store/__main__.py')
  f.equal(rename(editor, 'logs', 'audit'), 'logs')
  editor:wait('the new name', function()
    return editor:text():find('Bucket("audit"', 1, true)
  end)
  f.contains(editor:text(), 'aliases=[pulumi.Alias(name="logs")]')
  f.valid_python(editor:text())
end)

test('the lens of an export names its reader, and lists the read', function()
  local editor = open('network/__main__.py')
  editor:go_to('block')
  -- Neovim 0.11 runs only a lens that it has fetched and resolved.
  editor:wait_lua(
    'the lens',
    [[
    if vim.fn.has('nvim-0.12') == 1 then
      return true
    end
    vim.lsp.codelens.refresh({ bufnr = 0 })
    local lens = vim.lsp.codelens.get(0)[1]
    return lens and lens.command and (vim.lsp.codelens.run() or true)
  ]]
  )
  editor:lua("if vim.fn.has('nvim-0.12') == 1 then vim.lsp.codelens.run() end")
  f.equal(quickfix(editor), { 'app/__main__.py:4 block' })
  f.equal(editor:lua('return vim.fn.getqflist({ title = 0 }).title'), 'Read by app')
end)

--- Opens the exporting program with ty attached as well. Neovim asks its servers in the order in which they started.
local function open_with_ty(ty_first)
  local editor = Editor.start(f.project(files, f.sdk))
  local start = "return vim.lsp.start({ name = 'ty', cmd = { ..., 'server' }, root_dir = vim.fn.getcwd() })"
  local ty = f.env('peers') .. '/bin/ty'
  if ty_first then
    editor:lua(start, ty)
  end
  editor:open('network/__main__.py')
  f.equal(editor:lua(start, ty) < editor:client_id(), ty_first)
  editor:wait_lua('ty', "return #vim.lsp.get_clients({ bufnr = 0, method = 'textDocument/rename' }) == 2")
  return editor
end

for _, ty_first in ipairs({ true, false }) do
  local order = ty_first and 'before' or 'after'

  test(('with ty %s ours, it renames a variable and ours a string'):format(order), function()
    local editor = open_with_ty(ty_first)
    f.equal(rename(editor, 'block', 'cidr_block'), 'block')
    wait_renamed(editor, 'app/__main__.py', 'block', 'cidr_block')
    wait_renamed(editor, 'network/__main__.py', 'block', 'cidr_block')

    editor = open_with_ty(ty_first)
    f.equal(rename(editor, 'value', 'addresses'), 'value')
    wait_renamed(editor, 'network/__main__.py', 'value', 'addresses')
  end)

  test(('with ty %s ours, a refusal is shown with its reason'):format(order), function()
    local editor = open_with_ty(ty_first)
    editor:go_to('team')
    editor:type('grn')
    editor:wait_note('uses tags as a whole')
    f.equal(editor:text(), files['network/__main__.py'])
  end)
end
