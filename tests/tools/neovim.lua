-- Edits the open script through `pzl lsp`, with Neovim's own client counting the positions. Needs Neovim 0.7 or later.

---@param text string
---@return integer row from 0
---@return integer column in bytes, from 0
local function find(text)
  for row, line in ipairs(vim.api.nvim_buf_get_lines(0, 0, -1, true)) do
    local column = line:find(text, 1, true)
    if column then return row - 1, column - 1 end
  end
  error("the script has no " .. text)
end

---@param old string
---@param new string
local function replace(old, new)
  local row, column = find(old)
  vim.api.nvim_buf_set_text(0, row, column, row, column + #old, { new })
end

---@param what string
---@param holds fun(): boolean
local function wait_for(what, holds)
  assert(vim.wait(60000, holds, 10), "timed out waiting for " .. what)
end

---Asks about the place just after `text`.
---@param method string
---@param text string
---@param more? table
---@return any
local function ask(method, text, more)
  local row, column = find(text)
  vim.api.nvim_win_set_cursor(0, { row + 1, column + #text })
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  local _, response = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 60000)))
  return assert(response.result, method .. " gave " .. vim.inspect(response))
end

local function main()
  local ready = false
  local config = { name = "pzl", cmd = { os.getenv("PZL"), "lsp" }, on_attach = function() ready = true end }
  if vim.lsp.start then vim.lsp.start(config) else vim.lsp.buf_attach_client(0, vim.lsp.start_client(config)) end
  wait_for("the server", function() return ready end)

  replace("or Château", "(😀) or Château")
  replace("(😀) or Château", "(😀) or Chateau")
  wait_for("a diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
  local found, row, column = vim.diagnostic.get(0)[1], find("Chateau")
  assert(found.lnum == row and found.col == column and found.end_col == column + #"Chateau", vim.inspect(found))

  local line = { line = row, character = 0 }
  local fixes = ask("codeAction", "(😀) or ", { range = { start = line, ["end"] = line }, context = { diagnostics = {} } })
  vim.lsp.util.apply_workspace_edit(fixes[1].edit, "utf-16")
  wait_for("the diagnostic to go", function() return #vim.diagnostic.get(0) == 0 end)

  assert(ask("definition", "(😀) or Châ")[1].range.start.line == find("Château *"))
  assert(#ask("references", "(😀) or Châ", { context = { includeDeclaration = true } }) == 7)
  assert(ask("hover", "(😀) or Châ").contents.value:find("██████████", 1, true))
  assert(vim.inspect(ask("completion", "(😀) or Châ")):find("Château", 1, true))
  vim.lsp.util.apply_workspace_edit(ask("rename", "(😀) or Châ", { newName = "箱" }), "utf-16")

  replace("箱 ] -> [ >", "箱]->[ >")
  local edits = ask("formatting", "title", { options = { tabSize = 4, insertSpaces = true } })
  vim.lsp.util.apply_text_edits(edits, vim.api.nvim_get_current_buf(), "utf-16")
  vim.cmd("silent write")
end

local succeeded, failure = pcall(main)
if not succeeded then io.stderr:write(tostring(failure), "\n") end
vim.cmd(succeeded and "qall!" or "cquit!")
