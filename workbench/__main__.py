from rulewright.workbench.cli import main

main()
