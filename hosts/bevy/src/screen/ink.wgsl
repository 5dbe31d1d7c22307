// A stream's colours are interpolated and blended as sRGB, so they pass through as they are.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var picture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var picture_sampler: sampler;

@fragment
fn fragment(corner: VertexOutput) -> @location(0) vec4<f32> {
    return corner.color * textureSample(picture, picture_sampler, corner.uv);
}
