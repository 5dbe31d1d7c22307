import type { Picture } from "./picture.js";

const VERTEX = `#version 300 es
uniform vec2 size;
layout(location = 0) in vec2 at;
layout(location = 1) in vec4 color;
layout(location = 2) in vec2 uv;
out vec4 tint;
out vec2 place;
void main() {
  tint = color;
  place = uv;
  gl_Position = vec4((at / size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}`;
const FRAGMENT = `#version 300 es
precision highp float;
uniform sampler2D atlas;
in vec4 tint;
in vec2 place;
out vec4 pixel;
void main() { pixel = tint * texture(atlas, place); }`;
const CORNER_BYTES = 20;

/** Draws textured triangles. It lasts as long as its context does. */
export class Renderer {
  readonly #gl: WebGL2RenderingContext;
  readonly #size: WebGLUniformLocation | null;
  readonly #textures: WebGLTexture[] = [];

  constructor(gl: WebGL2RenderingContext) {
    const program = gl.createProgram();
    for (const [kind, source] of [
      [gl.VERTEX_SHADER, VERTEX],
      [gl.FRAGMENT_SHADER, FRAGMENT],
    ] as const) {
      const shader = gl.createShader(kind);
      if (!shader) break;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, CORNER_BYTES, 0);
    gl.vertexAttribPointer(1, 4, gl.UNSIGNED_BYTE, true, CORNER_BYTES, 8);
    gl.vertexAttribPointer(2, 2, gl.FLOAT, false, CORNER_BYTES, 12);
    for (const attribute of [0, 1, 2]) gl.enableVertexAttribArray(attribute);
    gl.enable(gl.BLEND);
    gl.enable(gl.SCISSOR_TEST);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    [this.#gl, this.#size] = [gl, gl.getUniformLocation(program, "size")];
  }

  draw(picture: Picture | undefined, width: number, height: number): void {
    const gl = this.#gl;
    if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
    gl.viewport(0, 0, width, height);
    gl.scissor(0, 0, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT);
    if (!picture) return;
    for (const { texture, is_new, area, from } of picture.uploads) {
      gl.bindTexture(gl.TEXTURE_2D, (this.#textures[texture] ??= gl.createTexture()));
      if (is_new) {
        gl.texImage2D(
          gl.TEXTURE_2D,
          0,
          gl.RGBA,
          area[2],
          area[3],
          0,
          gl.RGBA,
          gl.UNSIGNED_BYTE,
          picture.pixels,
          from,
        );
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
        for (const way of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
          gl.texParameteri(gl.TEXTURE_2D, way, gl.CLAMP_TO_EDGE);
      } else {
        gl.texSubImage2D(gl.TEXTURE_2D, 0, ...area, gl.RGBA, gl.UNSIGNED_BYTE, picture.pixels, from);
      }
    }
    gl.uniform2f(this.#size, width, height);
    gl.bufferData(gl.ARRAY_BUFFER, picture.corners, gl.STREAM_DRAW);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, picture.indices, gl.STREAM_DRAW);
    for (const { texture, clip, from, to } of picture.batches) {
      gl.bindTexture(gl.TEXTURE_2D, this.#textures[texture] ?? null);
      gl.scissor(clip[0], height - clip[1] - clip[3], clip[2], clip[3]);
      gl.drawElements(gl.TRIANGLES, to - from, gl.UNSIGNED_INT, from * 4);
    }
  }
}
