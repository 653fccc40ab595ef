local Editor = require('editor')
local f = require('fixture')

local head = 'name: site\nruntime: yaml\n'
local bucket = 'resources:\n  bucket:\n    type: gcp:storage:Bucket\n    properties:\n      location: EU\n'

test('the server attaches to a YAML program, and to no other Main.yaml or JSON', function()
  local files = {
    ['site/Pulumi.yaml'] = 'name: site\nruntime:\n  name: yaml\n',
    ['site/Main.json'] = '{"resources": {"a": {"type": "gcp:storage:Bukcet"}}}\n',
    ['site/package.json'] = '{}\n',
    ['other/Main.yaml'] = 'resources: {}\n',
  }
  local editor = Editor.start(f.project(files, f.sdk))
  editor:command('edit site/package.json | edit other/Main.yaml')
  editor:open('site/Main.json'):sync()
  f.equal(editor:lua('return vim.tbl_count(vim.lsp.get_clients()[1].attached_buffers)'), 1)
  editor:wait_lua('a diagnostic', 'return #vim.diagnostic.get(0) == 1')
end)

test('in a YAML program, a dot opens the outputs, and a renamed resource keeps its name', function()
  local editor = Editor.start(f.project({ ['Pulumi.yaml'] = head .. bucket .. 'outputs:\n  a: b\n' }, f.sdk))
  editor:open('Pulumi.yaml'):type('G$s${bucket.')
  f.equal(vim.list_contains(editor:menu(), 'selfLink'), true)
  editor:type('url}<Esc>')
  editor:wait_lua('the reference', "return vim.fn.mode() == 'n' and vim.fn.getline('$') == '  a: ${bucket.url}'")
  editor:lua("vim.fn.cursor(4, 4); vim.lsp.buf.rename('logs')")
  editor:wait_lua('the rename', "return vim.fn.getline('$') == '  a: ${logs.url}'")
  f.contains(editor:text(), '  logs:\n    type: gcp:storage:Bucket\n    name: bucket\n')
end)
