-- Gives the buffer the language server, one for each project. `vim.g.code_lsp = false` prevents it.
if vim.g.code_lsp == false or vim.g.code_lsp == 0 then
  return
end

-- The nearest directory above that is a repository or has modules; failing that, the file's own.
local function project_of(file)
  local own = vim.fn.fnamemodify(file, ":p:h")
  local directory = own
  while directory ~= vim.env.HOME and directory ~= vim.fn.fnamemodify(directory, ":h") do
    if vim.fn.getftype(directory .. "/.git") ~= "" or vim.fn.isdirectory(directory .. "/.code") == 1 then
      return directory
    end
    directory = vim.fn.fnamemodify(directory, ":h")
  end
  local working = vim.fn.getcwd()
  return working ~= vim.env.HOME and vim.startswith(own .. "/", working .. "/") and working or own
end

local config = {
  name = "code",
  cmd = { vim.fn["code#compiler"](), "lsp" },
  root_dir = project_of(vim.api.nvim_buf_get_name(0)),
}

if vim.lsp.start then
  vim.lsp.start(config)
  return
end

-- Neovim 0.7 leaves the sharing of a server, and these options, to its caller.
vim.bo.omnifunc = "v:lua.vim.lsp.omnifunc"
vim.bo.tagfunc = "v:lua.vim.lsp.tagfunc"
local clients = vim.g.code_lsp_clients or {}
local id = clients[config.root_dir]
if not (id and vim.lsp.get_client_by_id(id)) then
  id = vim.lsp.start_client(config)
  clients[config.root_dir] = id
  vim.g.code_lsp_clients = clients
end
if id then
  vim.lsp.buf_attach_client(0, id)
end
