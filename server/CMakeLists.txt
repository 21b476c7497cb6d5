# One library a folder. Each may use only what it links here.

dread_module(core PUBLIC fmt::fmt)
dread_module(level PUBLIC dread_core)
dread_module(director PUBLIC dread_level)
dread_module(engine PUBLIC dread_director dread_messages)

dread_module(config PUBLIC dread_engine PRIVATE yaml-cpp::yaml-cpp Iconv::Iconv)
dread_embed(dread_config tunings config/tunings/*.yaml)
dread_embed(dread_config levels config/levels/*.yaml)
