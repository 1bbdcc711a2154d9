// libFuzzer's entry. The first argument is the folder of inputs, whose name chooses the target.
// To replay files, name the target there instead, and them after it. Without arguments, it lists
// the targets.
#include "fuzz/trial.h"

#include "base/path.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const fuzz_target *chosen;
static tbk_outputs *inputs;

static void add_input(const fuzz_target *target, const char *name, tbk_bytes bytes)
{
    static unsigned added;
    char file[32];
    tbk_error error;
    (void)target, (void)name;
    (void)snprintf(file, sizeof file, "seed-%u", added++);
    assert_ok(tbk_outputs_add_bytes(inputs, file, bytes, &error), error);
}

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    const char *folder = *count > 1 ? (*arguments)[1] : "";
    for (chosen = fuzz_targets; chosen->name; chosen++) {
        if (strcmp(chosen->name, tbki_path_name(folder)) == 0) {
            if (strcmp(chosen->name, folder) == 0) {
                (*arguments)[1] = "-runs=1";
                return 0;
            }
            tbk_error error;
            assert_ok(inputs = tbk_outputs_in_folder(folder, NULL, &error), error);
            each_seed(chosen->writes_files ? fuzz_targets : chosen, add_input); // TMX comes first
            each_finding(chosen, add_input);
            assert_ok(tbk_outputs_commit(inputs, &error), error);
            tbk_outputs_free(inputs);
            return 0;
        }
    }
    for (const fuzz_target *target = fuzz_targets; target->name; target++) {
        puts(target->name);
    }
    exit(*count > 1 ? EXIT_FAILURE : EXIT_SUCCESS);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    trial t = start_trial((tbk_bytes){data, size});
    run_trial(chosen, &t);
    return 0;
}
