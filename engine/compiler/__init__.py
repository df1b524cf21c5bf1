"""From a checked game to register bytecode, which is plain data: an edit costs no native compile."""
