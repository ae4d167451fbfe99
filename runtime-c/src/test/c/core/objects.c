/* Objects: against a model that is a plain list of entries, and the shapes that they end up in. */
#include "check.h"

enum { KEYS = 80, MODEL_SIZE = 100 };

static CodeRtValue keys[KEYS], values[4];

typedef struct Model {
    uint32_t key[2 * MODEL_SIZE], value[2 * MODEL_SIZE], size;
} Model;

static int64_t find_in_model(const Model *model, uint32_t key) {
    for (uint32_t i = 0; i < model->size; i++)
        if (model->key[i] == key) return i;
    return -1;
}

static void add_to_model(Model *model, uint32_t key, uint32_t value) {
    model->key[model->size] = key;
    model->value[model->size++] = value;
}

static void merge_models(Model *a, Model b) {
    Model old = *a;
    for (uint32_t i = 0; i < old.size; i++)
        if (find_in_model(&b, a->key[i]) >= 0) a->value[i] = b.value[find_in_model(&b, a->key[i])];
    for (uint32_t i = 0; i < b.size; i++)
        if (find_in_model(&old, b.key[i]) < 0) add_to_model(a, b.key[i], b.value[i]);
}

static CodeRtObject *object_of(const Model *model) {
    CodeRtValue pairs[4 * MODEL_SIZE];
    for (uint32_t i = 0; i < model->size; i++) {
        pairs[2 * i] = code_rt_retain(keys[model->key[i]]);
        pairs[2 * i + 1] = code_rt_retain(values[model->value[i]]);
    }
    return code_rt_object_of_take(pairs, model->size);
}

static void check_object(CodeRtObject *o, const Model *model) {
    CHECK(o->shape->size == model->size);
    bool repeats = false;
    for (uint32_t i = 0; i < model->size; i++) {
        CHECK(code_rt_strings_equal(o->shape->keys[i], keys[model->key[i]]));
        CHECK(code_rt_equal(code_rt_slots(o)[i], values[model->value[i]]));
        CHECK(code_rt_find(o->shape, keys[model->key[i]]) == find_in_model(model, model->key[i]));
        repeats |= find_in_model(model, model->key[i]) != i;
    }
    CHECK(code_rt_shape_repeats(o->shape) == repeats);
    CHECK(!o->shape->class_name || o->shape->class_name == code_rt_slots(o)[0]);
    /* The first two values are the classes that have handlers. */
    int64_t at = find_in_model(model, 0);
    CHECK(code_rt_handler_of(code_rt_box_object(o)) ==
          (at >= 0 && model->value[at] < 2 ? (int32_t)model->value[at] : CODE_RT_NO_HANDLER));
}

static Model random_model(uint32_t key_count) {
    Model model = {{0}, {0}, 0};
    for (uint32_t n = random_below(4); n; n--)
        add_to_model(&model, random_below(key_count), random_below(4));
    return model;
}

static void edit_at_random(uint32_t key_count) {
    Model model = random_model(key_count);
    CodeRtObject *o = object_of(&model);
    for (uint32_t step = 0; step < 2 * key_count && model.size < MODEL_SIZE; step++) {
        Model before = model;
        CodeRtObject *held = random_below(6) ? NULL : o;
        if (held) held->count++;
        uint32_t action = random_below(9), key = random_below(key_count), value = random_below(4);
        if (action == 0) {
            o = code_rt_merge_take(o, o);
            merge_models(&model, model);
        } else if (action < 4) {
            Model other = random_model(key_count);
            CodeRtObject *b = object_of(&other);
            o = code_rt_merge_take(o, b);
            merge_models(&model, other);
            code_rt_release(code_rt_box_object(b));
        } else {
            o = code_rt_object_set_take(o, keys[key], code_rt_retain(values[value]));
            if (find_in_model(&model, key) < 0) add_to_model(&model, key, value);
            model.value[find_in_model(&model, key)] = value;
        }
        check_object(o, &model);
        if (!held) continue;
        check_object(held, &before);
        code_rt_release(code_rt_box_object(held));
    }
    code_rt_release(code_rt_box_object(o));
}

static CodeRtShape *shape_of(CodeRtValue object) {
    return code_rt_as_object(object)->shape;
}

static CodeRtShape *merged_shape(const char *a, const char *b) {
    return shape_of(lend_take(code_rt_add_take(json(a), lent(b))));
}

static CodeRtShape *set_shape(const char *object, CodeRtValue key, const char *value) {
    return shape_of(lend_take(code_rt_set_take(json(object), key, json(value))));
}

static void reach_compiled_shapes(void) {
    const char *ping = "{'_class':'Ping'}", *ping_x = "{'_class':'Ping','x':1}";
    CHECK(shape_of(lent(ping_x)) == &ping_x_shape);
    CHECK(shape_of(lent("{'_class':'Other','x':1}")) == &classless_x_shape);
    CHECK(set_shape("{}", lent("'x'"), "1") == &x_shape);
    CHECK(set_shape("{'x':1}", lent("'y'"), "1") == &xy_shape);
    CHECK(set_shape(ping, lent("'x'"), "1") == &ping_x_shape);
    CHECK(set_shape(ping_x, lent("'x'"), "2") == &ping_x_shape);
    CHECK(set_shape(ping_x, code_rt_class_key, "'Pong'") == &classless_x_shape);
    CHECK(merged_shape(ping, "{'x':1}") == &ping_x_shape);
    CHECK(merged_shape("{}", ping_x) == &ping_x_shape);
    CHECK(merged_shape(ping, "{'_class':'Pong','x':1}") == &pong_x_shape);
    CHECK(merged_shape("{'_class':'Pong','x':1}", ping) == &ping_x_shape);
    CHECK(merged_shape(ping, "{'_class':1,'x':1}") == &classless_x_shape);
    CHECK(merged_shape("{'_class':1,'x':1}", ping) == &classless_x_shape);
}

static void share_counted_shapes(void) {
    const char *row = "{'name':1,'age':2}";
    CHECK(shape_of(lent(row)) == shape_of(lent(row)));
    CHECK(set_shape(row, label_key, "1") == set_shape(row, label_key, "2"));
    CHECK(merged_shape(row, "{'x':1}") == merged_shape(row, "{'x':2}"));
}

/* Tables that gain the same built key come to share a shape, each time from another String. */
static void share_computed_keys(void) {
    CodeRtObject *tables[4];
    for (int i = 0; i < 4; i++) {
        CodeRtValue key = code_rt_string(i < 3 ? "accept" : "except", 6);
        tables[i] = code_rt_as_object(
            lend_take(code_rt_set_take(json("{'host':1}"), key, code_rt_number(i))));
        CHECK(code_rt_find(tables[i]->shape, key) == 1);
        code_rt_release(key);
    }
    CHECK(tables[0]->shape != tables[1]->shape && tables[1]->shape == tables[2]->shape);
    CHECK_TEXT(code_rt_retain(code_rt_box_object(tables[3])), "{'host':1,'except':3}");
}

/* However many different keys pass through, the caches hold a bounded number of blocks. */
static void bound_the_caches(void) {
    for (int i = 0; i < 20000; i++) {
        char text[32];
        snprintf(text, sizeof text, "{'key%d':1}", i);
        code_rt_release(code_rt_set_take(json(text), label_key, CODE_RT_NULL));
    }
    CHECK(code_rt_live_blocks() < 4000);
}

static void cache_a_field(void) {
    CodeRtFieldCache cache = {0};
    CodeRtFieldCache absent = {0};
    CHECK(code_rt_find_and_cache(&wide_shape, lent("'z'"), &absent) == -1 &&
          absent.places[wide_shape.way].most_keys == wide_shape.size);
    CHECK(code_rt_find_and_cache(&wide_shape, lent("'i'"), &cache) == 8);
    CHECK(code_rt_find_and_cache(&xy_shape, lent("'i'"), &cache) == -1);
    CHECK(code_rt_is_place_for(&cache.places[wide_shape.way], &wide_shape) &&
          code_rt_is_place_for(&cache.places[xy_shape.way], &xy_shape));
    CHECK(code_rt_cached_find(&wide_shape, lent("'i'"), &cache) == 8);
    code_rt_stop();
    CHECK(code_rt_find(&wide_shape, lent("'a'")) == 0 && code_rt_shape_repeats(&wide_shape));
}

void test_objects(void) {
    keys[0] = code_rt_class_key;
    keys[1] = CODE_RT_CHAR('x');
    keys[2] = label_key;
    keys[3] = CODE_RT_CHAR('y');
    for (int i = 4; i < KEYS; i++) keys[i] = lend_take(code_rt_text(code_rt_number(i)));
    values[0] = lent("'Ping'");
    values[1] = lent("'Pong'");
    values[2] = lent("'Other'");
    values[3] = lent("[1]");
    for (int round = 0; round < 3000; round++) edit_at_random(round % 50 ? 2 + round % 5 : KEYS);
    reach_compiled_shapes();
    share_counted_shapes();
    share_computed_keys();
    bound_the_caches();
    cache_a_field();

    /* The right operand is held only by the entry that it replaces. */
    CodeRtValue outer = json("{'x':{'x':'inner','z':[]}}");
    CHECK_TEXT(code_rt_add_take(outer, code_rt_get_borrow(outer, "x")), "{'x':'inner','z':[]}");
}
