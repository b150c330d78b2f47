// Dispatches are folded along z, because an axis has only 65,535 groups.
int folded_id() {
    return int(gl_GlobalInvocationID.z * gl_NumWorkGroups.x * gl_WorkGroupSize.x + gl_GlobalInvocationID.x);
}
