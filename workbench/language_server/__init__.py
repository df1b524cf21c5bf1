"""The language server: faults as you type, completion, hover and go-to-definition.

Outsiders use only `server`.
"""
