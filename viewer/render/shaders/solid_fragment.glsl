// The distance to the solids, at the smoke's resolution.

in vec2 place;
out float range;

void main() { range = solid_distance(place); }
