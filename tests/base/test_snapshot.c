// A tree of structs that several processes map.
#include "support/test.h"

#include "base/snapshot.h"

#include <unistd.h>

enum { NUMBERS = 100000 };

typedef struct Tree {
    const char *literal;
    int *numbers, *middle, *empty, *absent;
    struct Tree *self;
} Tree;

static bool make(Fixture *f, bool lists_numbers, Snapshot *snapshot) {
    Arena arena = {0};
    Tree *tree = ARENA_NEW(&arena, Tree, 1);
    *tree = (Tree){"a literal", .empty = ARENA_NEW(&arena, int, 0), .self = tree};
    size_t count = 0;
    while (count < NUMBERS)
        ARENA_PUSH(&arena, tree->numbers, count, (int)count);
    tree->middle = tree->numbers + NUMBERS / 2;
    arena_alloc(&arena, NUMBERS, sizeof(int)); // which nothing reaches
    PointerList list = {&arena};
    list_string(&list, &tree->literal);
    if (lists_numbers)
        list_pointer(&list, &tree->numbers);
    list_pointer(&list, &tree->middle);
    list_pointer(&list, &tree->empty);
    list_pointer(&list, &tree->absent);
    list_pointer(&list, &tree->self);
    list_pointer(&list, &tree->self->middle);
    const bool made = snapshot_make(&list, tree, snapshot, &f->error);
    assert_null(arena.newest);
    return made;
}

static void the_tree_is_whole_at_any_address_and_holds_each_array_once(void **state) {
    Fixture *f = *state;
    Snapshot first = {0};
    Snapshot second = {0};
    assert_ok(f, make(f, true, &first));
    assert_ok(f, snapshot_open(dup(first.file), &second, &f->error));
    assert_ptr_not_equal(first.root, second.root);
    snapshot_close(&first);
    const Tree *tree = second.root;
    assert_string_equal(tree->literal, "a literal");
    assert_in_range((uintptr_t)tree->literal - (uintptr_t)second.mapping, 0, second.size);
    for (int i = 0; i < NUMBERS; i++)
        assert_int_equal(tree->numbers[i], i);
    assert_ptr_equal(tree->middle, tree->numbers + NUMBERS / 2);
    assert_non_null(tree->empty);
    assert_null(tree->absent);
    assert_ptr_equal(tree->self, tree);
    assert_true(second.size < NUMBERS * sizeof(int) + 1024);
    snapshot_close(&second);
}

static void a_pointer_that_is_not_listed_is_found(void **state) {
    Snapshot snapshot = {0};
    skip_on_windows("Wine's addresses are too low to be told from counts");
    assert_refused(*state, make(*state, false, &snapshot), "the pointer at byte 8");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_tree_is_whole_at_any_address_and_holds_each_array_once),
        TEST(a_pointer_that_is_not_listed_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
