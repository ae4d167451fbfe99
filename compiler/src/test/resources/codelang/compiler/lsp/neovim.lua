-- Edits lib.code, which main.code links, and prints what Neovim makes of the server's answers.
local function say(...)
  io.stdout:write(table.concat({ ... }, " "), "\n")
end

local function await(what, condition)
  assert(vim.wait(200000, condition, 20), "no " .. what)
end

local function ask(method, params)
  local _, response = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 200000)))
  return assert(response.result, vim.inspect(response))
end

local function at(line, text)
  vim.fn.cursor(line, vim.fn.stridx(vim.fn.getline(line), text) + 1)
  return vim.lsp.util.make_position_params(0, "utf-16")
end

local function session()
  vim.cmd("edit lib.code")
  vim.api.nvim_buf_set_lines(0, -1, -1, true, { 'emit Greet { who="😀" } to base get { txet }' })
  vim.api.nvim_buf_set_lines(0, -1, -1, true, { 'emit Print { value = "😀" + text } to term' })
  await("diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
  local problem = vim.diagnostic.get(0)[1]
  say("diagnostic", vim.fn.getline(3):sub(problem.col + 1, problem.end_col), problem.message:match("[^\n]*"))

  local params = at(3, "text")
  params.range = { start = params.position, ["end"] = params.position }
  params.context = { diagnostics = {} }
  vim.lsp.util.apply_workspace_edit(ask("codeAction", params)[1].edit, "utf-16")
  await("end of the diagnostic", function() return #vim.diagnostic.get(0) == 0 end)

  say("completion", ask("completion", at(2, "txet"))[1].label)
  say("hover", ask("hover", at(2, "Greet")).contents.value:match("[^\n]*$"))
  vim.lsp.util.apply_text_edits(ask("formatting", vim.lsp.util.make_formatting_params()), vim.fn.bufnr(), "utf-16")

  params = at(2, "Greet")
  params.newName = "Hail"
  vim.lsp.util.apply_workspace_edit(ask("rename", params), "utf-16")
  vim.cmd("silent wall")

  vim.lsp.util.jump_to_location(ask("definition", at(2, "Hail"))[1], "utf-16")
  say("definition", vim.fn.expand("%:t"), vim.fn.line("."))
end

local succeeded, failure = pcall(session)
if not succeeded then
  say(failure)
end
vim.cmd("qall!")
