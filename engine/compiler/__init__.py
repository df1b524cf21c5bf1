"""From a checked game to register bytecode, which is plain data: an edit costs no native compile.

`program` is the way in. Those who read a program also use `layout`, `marks`, `assembler`, `operands`, `liveness`,
`workings` and `analysis`. The rest is the plain emitter, which starts at `statements` and `expressions`, and the
optional `rewrites`.
"""
