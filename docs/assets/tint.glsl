@fs fs
@include shader_fs_core.glsl

uniform float warmth = 0.4;
out vec4 oColor;

void main() {
  vec4 own = getTexColor(vBytes, vUv) * vColor;
  oColor = vec4(mix(own.rgb, vec3(1.0, 0.6, 0.2), warmth), own.a);
}
@end
