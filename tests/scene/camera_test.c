#include "support/support.h"

#include <math.h>

#define assert_point(point, want_x, want_y)                                                        \
    assert_true(fabs((point).x - (want_x)) < 1e-9 && fabs((point).y - (want_y)) < 1e-9)

static void converts_both_ways(void **state)
{
    (void)state;
    tbk_camera camera = tbk_camera_start(200, 100);
    assert_point(tbk_camera_to_screen(&camera, (tbk_point){7, 9}), 7, 9);
    camera.center = (tbk_point){10.25, 20};
    camera.zoom = 2;
    assert_point(tbk_camera_to_screen(&camera, (tbk_point){0, 0}), 79.5, 10);
    assert_point(tbk_camera_to_map(&camera, (tbk_point){79.5, 10}), 0, 0);

    tbk_view view = tbk_camera_view(&camera, 42);
    assert_point(view.area, -39.75, -5);
    assert_real_equal(view.area.width, 100);
    assert_real_equal(view.area.height, 50);
    assert_point(view.camera, 10.25, 20);
    assert_true(view.parallax && view.time == 42);
}

static void scrolls_alike_at_any_frame_rate(void **state)
{
    (void)state;
    for (int frames = 1; frames <= 1000; frames *= 10) {
        tbk_camera camera = tbk_camera_start(0, 0);
        camera.zoom = 4;
        for (int i = 0; i < frames; i++) {
            tbk_camera_scroll(&camera, (tbk_point){301.0 / frames, -2.0 / frames});
        }
        assert_point(camera.center, 75.25, -0.5);
    }
}

static void zooms_about_a_point_within_limits(void **state)
{
    (void)state;
    static const double asked[] = {1.31, 100, 0.01, NAN}, given[] = {1.31, 4, 0.5, 0.5};
    tbk_camera camera = tbk_camera_start(200, 100);
    for (size_t i = 0; i < 4; i++) {
        tbk_camera_zoom(&camera, asked[i], (tbk_point){30, 80});
        assert_real_equal(camera.zoom, given[i]);
        assert_point(tbk_camera_to_map(&camera, (tbk_point){30, 80}), 30, 80);
    }
}

static void fits_even_below_the_limit(void **state)
{
    (void)state;
    tbk_camera camera = tbk_camera_start(200, 100);
    tbk_camera_fit(&camera, (tbk_box){0, 0, 4, 4});
    assert_real_equal(camera.zoom, 4);
    tbk_camera_fit(&camera, (tbk_box){-100, 0, 1000, 800});
    assert_real_equal(camera.zoom, 0.125);
    assert_point(camera.center, 400, 400);
    tbk_camera_zoom(&camera, 0.1, (tbk_point){0, 0});
    assert_real_equal(camera.zoom, 0.125);
    tbk_camera_zoom(&camera, 0.25, (tbk_point){0, 0});
    assert_real_equal(camera.zoom, 0.25);
}

static void clamps_and_centres_on_whole_points(void **state)
{
    (void)state;
    tbk_camera camera = tbk_camera_start(200, 100);
    camera.center = (tbk_point){5000, 5000};
    tbk_camera_clamp(&camera, (tbk_box){10, 10, 1000, 33});
    assert_real_equal(camera.center.x, 910);
    assert_real_equal(tbk_camera_to_screen(&camera, (tbk_point){10, 10}).y, 33);
    tbk_camera_center(&camera, (tbk_box){0, 0, 201, 100});
    assert_point(tbk_camera_view(&camera, 0).area, 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(converts_both_ways),
        cmocka_unit_test(scrolls_alike_at_any_frame_rate),
        cmocka_unit_test(zooms_about_a_point_within_limits),
        cmocka_unit_test(fits_even_below_the_limit),
        cmocka_unit_test(clamps_and_centres_on_whole_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
