// A lightmap uv in 16-bit integers; a half float would be texels off in a large atlas.
const float UV_LEVELS = 65534.0;
const uint NO_LIGHTMAP = 65535u;
