-- For Neovim 0.11 or later. Copy this file to ~/.config/nvim/plugin/rulewright.lua.
vim.filetype.add({
  extension = {
    -- Other tools have `.rules` files too.
    rules = function(path)
      return vim.fs.root(path, "game.yaml") and "rulewright" or nil
    end,
  },
})

vim.api.nvim_create_autocmd("FileType", {
  pattern = "rulewright",
  command = [[setlocal expandtab shiftwidth=2 commentstring=#\ %s]],
})

vim.lsp.config("rulewright", {
  cmd = { "rulewright", "lsp" },
  filetypes = { "rulewright", "yaml" },
  root_markers = { "game.yaml" },
  workspace_required = true,
})
vim.lsp.enable("rulewright")
