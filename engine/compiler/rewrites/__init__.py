"""The optimisations. Each is a `Rewrite` that the emitter asks first, and any of them can be left out.

None may change how a game plays. Only `compiler.program`, which lists them, imports these modules.
"""
