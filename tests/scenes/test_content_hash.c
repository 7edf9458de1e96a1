// The hash that decides whether a stored baseline still speaks of a scene.
#include "support/scenes.h"

#include <string.h>

static const char SCENE[] =
    "{'camera': {'position': [0, 3, 5], 'fov_y': 45}, 'sun': {'color': [1, 1, 1]}, 'ambient': [0.1, 0.1, "
    "0.1],"
    " 'background': [0, 0, 0], 'lights': [{'range': 4}], 'bake': {'sky': [0.5, 0.5, 0.5]},"
    " 'objects': [{'shape': 'plane', 'scale': [6, 1, 6], 'texture': 'a.png', 'roughness': 0.5, 'layers': 3}],"
    " 'decals': [{'position': [1, 0, 1], 'rotation': [0, 30, 0], 'scale': [1, 2, 1], 'velocity': [0, 0, 0],"
    "   'color': [1, 0, 0], 'opacity': 0.75, 'emissive': [0, 0, 2], 'blend': 'stain', 'metallic': 0.25,"
    "   'angle_fade': [30, 45], 'depth_fade': 0.5, 'order': 2, 'layers': 1, 'normal_map': 'b.png'}],"
    " 'decal_table': 'table.csv', 'scatter': {'count': 3, 'seed': 7, 'textures': [{}]}}";

static void write_files(Fixture *f) {
    write_png(f, "a.png", 1, 1, (const uint8_t[]){1, 2, 3, 255});
    write_png(f, "b.png", 2, 1, (const uint8_t[]){9, 8, 7, 255, 9, 8, 7, 255});
    fixture_write(f, "table.csv", "x,y,z,opacity\n0.5,0,1,0.5\n");
}

static uint64_t hash_with(Fixture *f, const char *part, const char *replacement) {
    assert_contains(SCENE, part);
    const char *at = strstr(SCENE, part);
    const char *json =
        string_format(&f->arena, "%.*s%s%s", (int)(at - SCENE), SCENE, replacement, at + strlen(part));
    return load_scene(f, json).content_hash;
}

static void layout_and_spelling_do_not_count(void **state) {
    Fixture *f = *state;
    write_files(f);
    const uint64_t hash = load_scene(f, SCENE).content_hash;
    write_png(f, "copy.png", 1, 1, (const uint8_t[]){1, 2, 3, 255});
    const char *const edits[][2] = {
        {"[{}]}}", "[{}]}}\r\n\r\n"},
        {"{'camera'", "\xEF\xBB\xBF{\r\n\t'description': 'a remark',\r\n\t'camera'"},
        {"'count': 3, 'seed': 7", "'seed': 7, 'count': 3"},
        {"'fov_y': 45", "'fov_y': 4.50e1"},
        {" 'velocity': [0, 0, 0],", ""},
        {"a.png", "copy.png"},
    };
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        assert_true(hash_with(f, edits[i][0], edits[i][1]) == hash);
    fixture_write(f, "table.csv", "Opacity;X;Y;Z\r\n0,50;0,5;0;1\r\n\r\n");
    assert_true(load_scene(f, SCENE).content_hash == hash);
}

static void every_change_of_meaning_counts(void **state) {
    Fixture *f = *state;
    write_files(f);
    const uint64_t hash = load_scene(f, SCENE).content_hash;
    const char *const edits[][2] = {
        {"'fov_y': 45", "'fov_y': 46"},
        {"[1, 1, 1]", "[1, 1, 2]"},
        {"[0.1, 0.1, 0.1]", "[0.1, 0.1, 0]"},
        {"'background': [0", "'background': [1"},
        {"'range': 4", "'range': 5"},
        {"'sky': [0.5", "'sky': [0.6"},
        {"[6, 1, 6]", "[6, 1, 7]"},
        {"'roughness': 0.5", "'roughness': 0.6"},
        {"'layers': 3", "'layers': 1"},
        {"[1, 0, 1]", "[1, 0, 1.000001]"},
        {"[0, 30, 0]", "[0, 31, 0]"},
        {"[1, 2, 1]", "[1, 3, 1]"},
        {"'velocity': [0", "'velocity': [1"},
        {"[1, 0, 0]", "[1, 1, 0]"},
        {"0.75", "0.7"},
        {"[0, 0, 2]", "[0, 0, 3]"},
        {"stain", "translucent"},
        {"0.25", "0.3"},
        {"[30, 45]", "[30, 50]"},
        {"'depth_fade': 0.5", "'depth_fade': 0"},
        {"'order': 2", "'order': -2"},
        {"'layers': 1", "'layers': 2"},
        {"'normal_map'", "'texture'"},
        {"'seed': 7", "'seed': 8"},
    };
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        if (hash_with(f, edits[i][0], edits[i][1]) == hash)
            fail_msg("%s -> %s leaves the hash as it was", edits[i][0], edits[i][1]);
    fixture_write(f, "table.csv", "x,y,z,opacity\n0.5,0,1,0.6\n");
    assert_true(load_scene(f, SCENE).content_hash != hash);
    write_files(f);
    write_png(f, "a.png", 1, 1, (const uint8_t[]){1, 2, 4, 255});
    assert_true(load_scene(f, SCENE).content_hash != hash);
    write_files(f);
    write_png(f, "b.png", 1, 2, (const uint8_t[]){9, 8, 7, 255, 9, 8, 7, 255});
    assert_true(load_scene(f, SCENE).content_hash != hash);
}

static uint64_t hash_of_obj(Fixture *f, const char *obj, const char *mtl) {
    fixture_write(f, "m.obj", obj);
    fixture_write(f, "m.mtl", mtl);
    return load_scene(f, "{'camera': {'position': [0, 0, 5]}, 'objects': [{'model': 'm.obj'}]}").content_hash;
}

static void a_model_counts_by_what_it_draws(void **state) {
    Fixture *f = *state;
    require_models();
    const char *obj = "mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 3\n";
    const char *mtl = "newmtl m\nKd 1 0 0\n";
    const uint64_t hash = hash_of_obj(f, obj, mtl);
    assert_true(
        hash_of_obj(
            f, "# saved again\r\nmtllib m.mtl\r\nusemtl m\r\nv 0 0 0\r\nv 1.0 0 0\r\nv 1 1 0\r\nf 1 2 3\r\n",
            mtl) == hash);
    assert_true(hash_of_obj(f, "mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 2 0\nf 1 2 3\n", mtl) != hash);
    assert_true(hash_of_obj(f, obj, "newmtl m\nKd 1 1 0\n") != hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(layout_and_spelling_do_not_count),
        TEST(every_change_of_meaning_counts),
        TEST(a_model_counts_by_what_it_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
