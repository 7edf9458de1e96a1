// GL_SUBPIXEL_BITS is only a lower bound: Mesa's iris leaves it at 4 on hardware that snaps vertices to 8.
#include "harness/gpu/gl/internal.h"

enum { MOST_BITS = 8 };

// Row k of a target 1 pixel wide gets a triangle whose right edge lies 3/4 of 2^-(k+1) pixels past the
// pixel's centre. With fewer than k+1 bits the edge snaps onto the centre, which a right edge does not cover.
static const char vertex_shader[] = "void main() {\n"
                                    "    float row = float(gl_VertexID / 3);\n"
                                    "    int corner = gl_VertexID % 3;\n"
                                    "    float x = corner == 0 ? 0.0 : 0.5 + 0.75 * exp2(-row - 1.0);\n"
                                    "    float y = row + (corner == 0 ? 0.5 : float(corner - 1));\n"
                                    "    gl_Position = vec4(2.0 * x - 1.0, y / 4.0 - 1.0, 0.5, 1.0);\n"
                                    "}\n";
static const char fragment_shader[] = "out lowp vec4 color;\nvoid main() { color = vec4(1.0); }\n";

static void attach_shader(GLuint program, GLenum stage, bool es, const char *source) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, (const char *const[]){es ? "#version 310 es\n" : "#version 450 core\n", source},
                   NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static uint32_t measure(bool es) {
    GLuint target = 0;
    GLuint framebuffer = 0;
    GLuint vertex_array = 0;
    glGenRenderbuffers(1, &target);
    glBindRenderbuffer(GL_RENDERBUFFER, target);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, MOST_BITS);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target);
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, es, vertex_shader);
    attach_shader(program, GL_FRAGMENT_SHADER, es, fragment_shader);
    glLinkProgram(program);
    glUseProgram(program);
    glViewport(0, 0, 1, MOST_BITS);
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLES, 0, 3 * MOST_BITS);
    uint8_t pixels[MOST_BITS][4] = {0};
    glReadPixels(0, 0, 1, MOST_BITS, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    uint32_t bits = 0;
    while (bits < MOST_BITS && pixels[bits][0] == 255)
        bits++;
    return bits;
}

uint32_t gl_subpixel_bits(bool es) {
    const uint32_t reported = gl_integer(GL_SUBPIXEL_BITS);
    const uint32_t measured = reported < MOST_BITS ? measure(es) : 0;
    return MAX(reported, measured);
}
