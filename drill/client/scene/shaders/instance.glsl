// A vertex of a model, and the rows of the pose of the copy that is being drawn.

layout(location = 0) in vec3 position;
layout(location = 5) in vec4 pose_x;
layout(location = 6) in vec4 pose_y;
layout(location = 7) in vec4 pose_z;

uniform mat4 world_to_clip;

invariant gl_Position;  // A surface must meet the depths that it left in an earlier pass.

vec3 posed(vec4 point) { return vec3(dot(pose_x, point), dot(pose_y, point), dot(pose_z, point)); }
