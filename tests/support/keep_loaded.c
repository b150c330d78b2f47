/* Linked into sanitized programs. The frames of an unloaded driver have no names for leaks.txt to match. */
int dlclose(void* library) {
    (void)library;
    return 0;
}
