<abi-corpus version="2.1" architecture="elf-amd-x86_64" soname="libclverify.so.1">
  <elf-function-symbols>
    <elf-symbol name="clv_atomic_init" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_c11_init" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_cancel" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_case_list_count" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_case_list_create" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_case_list_create_in" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_case_list_create_planned" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_case_list_destroy" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_case_list_name" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_case_list_traits" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_case_signature" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_compute_references" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_context_add_custom" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_context_create" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_context_destroy" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_context_device" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_context_options_init" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_context_set_hooks" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_conversion_init" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_custom_init" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_device_list_at" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_device_list_count" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_device_list_create" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_device_list_create_with" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_device_list_destroy" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_diff" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_flag_at" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_flags_context_options" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_flags_create" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_flags_destroy" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_flags_options" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_flags_set" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_free" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_fuzz_create" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_fuzz_destroy" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_fuzz_finding_count" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_fuzz_next" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_fuzz_totals_of" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_geometric_init" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_hooks_init" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_input_init" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_integer_init" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_last_error" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_litmus_init" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_math_init" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_measure_errors" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_options_init" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_options_is_waived" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_random_kernel_init" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_relational_init" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_accuracy" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_binade" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_binade_count" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_bits" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_breach" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_breach_count" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_built_in" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_contention" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_count_is_lower_bound" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_destroy" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_final_status" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_has_gross_error" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_input_count" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_is_exhaustive" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_is_resumed" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_kept" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_kept_count" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_level" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_level_input_count" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_message" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_mismatch_count" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_name" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_note" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_note_count" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_outcome" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_outcome_count" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_read" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_recalled_blocks" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_reproducer" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_seconds" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_skip_cause" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_summary" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_timing" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_timing_count" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_verdict" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_result_write" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_results_at" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_results_destroy" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_results_read" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_results_summary" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_results_triage" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_results_write" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_rule_name" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_rule_section" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_rule_summary" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_run_count" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_run_create" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_run_destroy" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_run_next" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_run_summary" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_run_triage" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_status_name" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_storage_init" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_test_atomic" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_test_c11" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_test_case" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_test_conversion" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_test_custom" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_test_geometric" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_test_integer" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_test_litmus" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_test_math" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_test_random" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_test_relational" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_test_storage" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_type_name" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_type_size" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_value_format" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_verdict_name" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_version" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="clv_worker_main" version="CLVERIFY_1" is-default-version="yes" type="func-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  </elf-function-symbols>
  <abi-instr address-size="64" path="clverify.h" language="LANG_C11">
    <function-decl name="clv_atomic_init" mangled-name="clv_atomic_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_atomic_init@@CLVERIFY_1">
      <parameter type-id="cdfbb7da" />
      <parameter type-id="b59d7dce" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_c11_init" mangled-name="clv_c11_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_c11_init@@CLVERIFY_1">
      <parameter type-id="75c01872" />
      <parameter type-id="b59d7dce" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_cancel" mangled-name="clv_cancel" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_cancel@@CLVERIFY_1">
      <parameter type-id="06185346" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="clv_case_list_count" mangled-name="clv_case_list_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_case_list_count@@CLVERIFY_1">
      <parameter type-id="6595e88d" />
      <return type-id="b59d7dce" />
    </function-decl>
    <function-decl name="clv_case_list_create" mangled-name="clv_case_list_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_case_list_create@@CLVERIFY_1">
      <parameter type-id="58999b2e" />
      <parameter type-id="13956559" />
      <parameter type-id="b59d7dce" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_case_list_create_in" mangled-name="clv_case_list_create_in" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_case_list_create_in@@CLVERIFY_1">
      <parameter type-id="58999b2e" />
      <parameter type-id="06185346" />
      <parameter type-id="13956559" />
      <parameter type-id="b59d7dce" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_case_list_create_planned" mangled-name="clv_case_list_create_planned" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_case_list_create_planned@@CLVERIFY_1">
      <parameter type-id="58999b2e" />
      <parameter type-id="13956559" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="bd4d43bc" />
      <parameter type-id="86114c8a" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_case_list_destroy" mangled-name="clv_case_list_destroy" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_case_list_destroy@@CLVERIFY_1">
      <parameter type-id="88412cf0" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="clv_case_list_name" mangled-name="clv_case_list_name" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_case_list_name@@CLVERIFY_1">
      <parameter type-id="6595e88d" />
      <parameter type-id="b59d7dce" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="clv_case_list_traits" mangled-name="clv_case_list_traits" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_case_list_traits@@CLVERIFY_1">
      <parameter type-id="6595e88d" />
      <parameter type-id="b59d7dce" />
      <return type-id="87914712" />
    </function-decl>
    <function-decl name="clv_case_signature" mangled-name="clv_case_signature" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_case_signature@@CLVERIFY_1">
      <parameter type-id="80f4b756" />
      <parameter type-id="50f7eb39" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_compute_references" mangled-name="clv_compute_references" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_compute_references@@CLVERIFY_1">
      <parameter type-id="80f4b756" />
      <parameter type-id="7acd98a2" />
      <parameter type-id="7acd98a2" />
      <parameter type-id="ae3e8ca6" />
      <parameter type-id="b59d7dce" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_context_add_custom" mangled-name="clv_context_add_custom" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_context_add_custom@@CLVERIFY_1">
      <parameter type-id="06185346" />
      <parameter type-id="258739a3" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_context_create" mangled-name="clv_context_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_context_create@@CLVERIFY_1">
      <parameter type-id="044b5304" />
      <parameter type-id="3465d2b0" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_context_destroy" mangled-name="clv_context_destroy" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_context_destroy@@CLVERIFY_1">
      <parameter type-id="06185346" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="clv_context_device" mangled-name="clv_context_device" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_context_device@@CLVERIFY_1">
      <parameter type-id="2ee8d15b" />
      <return type-id="234a3403" />
    </function-decl>
    <function-decl name="clv_context_options_init" mangled-name="clv_context_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_context_options_init@@CLVERIFY_1">
      <parameter type-id="c8cd906d" />
      <parameter type-id="b59d7dce" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_context_set_hooks" mangled-name="clv_context_set_hooks" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_context_set_hooks@@CLVERIFY_1">
      <parameter type-id="06185346" />
      <parameter type-id="86114c8a" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_conversion_init" mangled-name="clv_conversion_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_conversion_init@@CLVERIFY_1">
      <parameter type-id="812b89b1" />
      <parameter type-id="b59d7dce" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_custom_init" mangled-name="clv_custom_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_custom_init@@CLVERIFY_1">
      <parameter type-id="e96cdcf0" />
      <parameter type-id="b59d7dce" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_device_list_at" mangled-name="clv_device_list_at" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_device_list_at@@CLVERIFY_1">
      <parameter type-id="604d61c7" />
      <parameter type-id="b59d7dce" />
      <return type-id="234a3403" />
    </function-decl>
    <function-decl name="clv_device_list_count" mangled-name="clv_device_list_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_device_list_count@@CLVERIFY_1">
      <parameter type-id="604d61c7" />
      <return type-id="b59d7dce" />
    </function-decl>
    <function-decl name="clv_device_list_create" mangled-name="clv_device_list_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_device_list_create@@CLVERIFY_1">
      <parameter type-id="f41b98f4" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_device_list_create_with" mangled-name="clv_device_list_create_with" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_device_list_create_with@@CLVERIFY_1">
      <parameter type-id="f41b98f4" />
      <parameter type-id="3465d2b0" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_device_list_destroy" mangled-name="clv_device_list_destroy" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_device_list_destroy@@CLVERIFY_1">
      <parameter type-id="da066b96" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="clv_diff" mangled-name="clv_diff" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_diff@@CLVERIFY_1">
      <parameter type-id="9b23c9ad" />
      <parameter type-id="90421557" />
      <parameter type-id="13956559" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="a0eb0f08" />
      <parameter type-id="bd4d43bc" />
      <parameter type-id="86114c8a" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_flag_at" mangled-name="clv_flag_at" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_flag_at@@CLVERIFY_1">
      <parameter type-id="b59d7dce" />
      <return type-id="63a88bfb" />
    </function-decl>
    <function-decl name="clv_flags_context_options" mangled-name="clv_flags_context_options" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_flags_context_options@@CLVERIFY_1">
      <parameter type-id="28d1199c" />
      <return type-id="3465d2b0" />
    </function-decl>
    <function-decl name="clv_flags_create" mangled-name="clv_flags_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_flags_create@@CLVERIFY_1">
      <parameter type-id="16596b74" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_flags_destroy" mangled-name="clv_flags_destroy" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_flags_destroy@@CLVERIFY_1">
      <parameter type-id="c75edf16" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="clv_flags_options" mangled-name="clv_flags_options" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_flags_options@@CLVERIFY_1">
      <parameter type-id="28d1199c" />
      <return type-id="bd4d43bc" />
    </function-decl>
    <function-decl name="clv_flags_set" mangled-name="clv_flags_set" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_flags_set@@CLVERIFY_1">
      <parameter type-id="c75edf16" />
      <parameter type-id="80f4b756" />
      <parameter type-id="80f4b756" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_free" mangled-name="clv_free" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_free@@CLVERIFY_1">
      <parameter type-id="26a90f95" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="clv_fuzz_create" mangled-name="clv_fuzz_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_fuzz_create@@CLVERIFY_1">
      <parameter type-id="b6e72e28" />
      <parameter type-id="06185346" />
      <parameter type-id="13956559" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="bd4d43bc" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_fuzz_destroy" mangled-name="clv_fuzz_destroy" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_fuzz_destroy@@CLVERIFY_1">
      <parameter type-id="8e9b9212" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="clv_fuzz_finding_count" mangled-name="clv_fuzz_finding_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_fuzz_finding_count@@CLVERIFY_1">
      <parameter type-id="8e9b9212" />
      <parameter type-id="b59d7dce" />
      <return type-id="9c313c2d" />
    </function-decl>
    <function-decl name="clv_fuzz_next" mangled-name="clv_fuzz_next" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_fuzz_next@@CLVERIFY_1">
      <parameter type-id="8e9b9212" />
      <parameter type-id="8f92235e" />
      <parameter type-id="ec4d18cc" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_fuzz_totals_of" mangled-name="clv_fuzz_totals_of" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_fuzz_totals_of@@CLVERIFY_1">
      <parameter type-id="f5844bcd" />
      <return type-id="edbe5be9" />
    </function-decl>
    <function-decl name="clv_geometric_init" mangled-name="clv_geometric_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_geometric_init@@CLVERIFY_1">
      <parameter type-id="2efd8f40" />
      <parameter type-id="b59d7dce" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_hooks_init" mangled-name="clv_hooks_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_hooks_init@@CLVERIFY_1">
      <parameter type-id="5b9d6ccf" />
      <parameter type-id="b59d7dce" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_input_init" mangled-name="clv_input_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_input_init@@CLVERIFY_1">
      <parameter type-id="8133d347" />
      <parameter type-id="b59d7dce" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_integer_init" mangled-name="clv_integer_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_integer_init@@CLVERIFY_1">
      <parameter type-id="83bff8c1" />
      <parameter type-id="b59d7dce" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_last_error" mangled-name="clv_last_error" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_last_error@@CLVERIFY_1">
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="clv_litmus_init" mangled-name="clv_litmus_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_litmus_init@@CLVERIFY_1">
      <parameter type-id="fc282d09" />
      <parameter type-id="b59d7dce" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_math_init" mangled-name="clv_math_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_math_init@@CLVERIFY_1">
      <parameter type-id="b2c71e03" />
      <parameter type-id="b59d7dce" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_measure_errors" mangled-name="clv_measure_errors" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_measure_errors@@CLVERIFY_1">
      <parameter type-id="80f4b756" />
      <parameter type-id="7acd98a2" />
      <parameter type-id="7acd98a2" />
      <parameter type-id="7408d286" />
      <parameter type-id="b59d7dce" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_options_init" mangled-name="clv_options_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_options_init@@CLVERIFY_1">
      <parameter type-id="2800ae09" />
      <parameter type-id="b59d7dce" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_options_is_waived" mangled-name="clv_options_is_waived" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_options_is_waived@@CLVERIFY_1">
      <parameter type-id="bd4d43bc" />
      <parameter type-id="80f4b756" />
      <parameter type-id="80f4b756" />
      <return type-id="95e97e5e" />
    </function-decl>
    <function-decl name="clv_random_kernel_init" mangled-name="clv_random_kernel_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_random_kernel_init@@CLVERIFY_1">
      <parameter type-id="6ed82810" />
      <parameter type-id="b59d7dce" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_relational_init" mangled-name="clv_relational_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_relational_init@@CLVERIFY_1">
      <parameter type-id="078e3a1e" />
      <parameter type-id="b59d7dce" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_result_accuracy" mangled-name="clv_result_accuracy" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_accuracy@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="760adb3d" />
    </function-decl>
    <function-decl name="clv_result_binade" mangled-name="clv_result_binade" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_binade@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <parameter type-id="b59d7dce" />
      <return type-id="ad2b0f6b" />
    </function-decl>
    <function-decl name="clv_result_binade_count" mangled-name="clv_result_binade_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_binade_count@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="b59d7dce" />
    </function-decl>
    <function-decl name="clv_result_bits" mangled-name="clv_result_bits" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_bits@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="0c5e3ed8" />
    </function-decl>
    <function-decl name="clv_result_breach" mangled-name="clv_result_breach" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_breach@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <parameter type-id="b59d7dce" />
      <return type-id="d1fd7e45" />
    </function-decl>
    <function-decl name="clv_result_breach_count" mangled-name="clv_result_breach_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_breach_count@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="b59d7dce" />
    </function-decl>
    <function-decl name="clv_result_built_in" mangled-name="clv_result_built_in" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_built_in@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="c23add69" />
    </function-decl>
    <function-decl name="clv_result_contention" mangled-name="clv_result_contention" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_contention@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="b6a77b3d" />
    </function-decl>
    <function-decl name="clv_result_count_is_lower_bound" mangled-name="clv_result_count_is_lower_bound" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_count_is_lower_bound@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="95e97e5e" />
    </function-decl>
    <function-decl name="clv_result_destroy" mangled-name="clv_result_destroy" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_destroy@@CLVERIFY_1">
      <parameter type-id="e59433af" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="clv_result_final_status" mangled-name="clv_result_final_status" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_final_status@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="54ca93cf" />
    </function-decl>
    <function-decl name="clv_result_has_gross_error" mangled-name="clv_result_has_gross_error" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_has_gross_error@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="95e97e5e" />
    </function-decl>
    <function-decl name="clv_result_input_count" mangled-name="clv_result_input_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_input_count@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="9c313c2d" />
    </function-decl>
    <function-decl name="clv_result_is_exhaustive" mangled-name="clv_result_is_exhaustive" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_is_exhaustive@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="95e97e5e" />
    </function-decl>
    <function-decl name="clv_result_is_resumed" mangled-name="clv_result_is_resumed" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_is_resumed@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="95e97e5e" />
    </function-decl>
    <function-decl name="clv_result_kept" mangled-name="clv_result_kept" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_kept@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <parameter type-id="b59d7dce" />
      <return type-id="dcf10632" />
    </function-decl>
    <function-decl name="clv_result_kept_count" mangled-name="clv_result_kept_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_kept_count@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="b59d7dce" />
    </function-decl>
    <function-decl name="clv_result_level" mangled-name="clv_result_level" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_level@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="8f92235e" />
    </function-decl>
    <function-decl name="clv_result_level_input_count" mangled-name="clv_result_level_input_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_level_input_count@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <parameter type-id="8f92235e" />
      <return type-id="9c313c2d" />
    </function-decl>
    <function-decl name="clv_result_message" mangled-name="clv_result_message" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_message@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="clv_result_mismatch_count" mangled-name="clv_result_mismatch_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_mismatch_count@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="9c313c2d" />
    </function-decl>
    <function-decl name="clv_result_name" mangled-name="clv_result_name" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_name@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="clv_result_note" mangled-name="clv_result_note" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_note@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <parameter type-id="b59d7dce" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="clv_result_note_count" mangled-name="clv_result_note_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_note_count@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="b59d7dce" />
    </function-decl>
    <function-decl name="clv_result_outcome" mangled-name="clv_result_outcome" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_outcome@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <parameter type-id="b59d7dce" />
      <return type-id="b58f01ea" />
    </function-decl>
    <function-decl name="clv_result_outcome_count" mangled-name="clv_result_outcome_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_outcome_count@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="b59d7dce" />
    </function-decl>
    <function-decl name="clv_result_read" mangled-name="clv_result_read" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_read@@CLVERIFY_1">
      <parameter type-id="80f4b756" />
      <parameter type-id="ec4d18cc" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_result_recalled_blocks" mangled-name="clv_result_recalled_blocks" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_recalled_blocks@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="9c313c2d" />
    </function-decl>
    <function-decl name="clv_result_reproducer" mangled-name="clv_result_reproducer" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_reproducer@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <parameter type-id="b59d7dce" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="clv_result_seconds" mangled-name="clv_result_seconds" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_seconds@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="a0eb0f08" />
    </function-decl>
    <function-decl name="clv_result_skip_cause" mangled-name="clv_result_skip_cause" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_skip_cause@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="5fa09c73" />
    </function-decl>
    <function-decl name="clv_result_summary" mangled-name="clv_result_summary" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_summary@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="clv_result_timing" mangled-name="clv_result_timing" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_timing@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <parameter type-id="b59d7dce" />
      <return type-id="79d31fe0" />
    </function-decl>
    <function-decl name="clv_result_timing_count" mangled-name="clv_result_timing_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_timing_count@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="b59d7dce" />
    </function-decl>
    <function-decl name="clv_result_verdict" mangled-name="clv_result_verdict" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_verdict@@CLVERIFY_1">
      <parameter type-id="c23add69" />
      <return type-id="4bf817d9" />
    </function-decl>
    <function-decl name="clv_result_write" mangled-name="clv_result_write" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_result_write@@CLVERIFY_1">
      <parameter type-id="9b23c9ad" />
      <parameter type-id="c23add69" />
      <parameter type-id="8f92235e" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_results_at" mangled-name="clv_results_at" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_results_at@@CLVERIFY_1">
      <parameter type-id="05758569" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="ec4d18cc" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_results_destroy" mangled-name="clv_results_destroy" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_results_destroy@@CLVERIFY_1">
      <parameter type-id="05758569" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="clv_results_read" mangled-name="clv_results_read" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_results_read@@CLVERIFY_1">
      <parameter type-id="db00c879" />
      <parameter type-id="13956559" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="bd4d43bc" />
      <parameter type-id="86114c8a" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_results_summary" mangled-name="clv_results_summary" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_results_summary@@CLVERIFY_1">
      <parameter type-id="ab59f074" />
      <parameter type-id="05758569" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_results_triage" mangled-name="clv_results_triage" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_results_triage@@CLVERIFY_1">
      <parameter type-id="9b23c9ad" />
      <parameter type-id="05758569" />
      <parameter type-id="8f92235e" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_results_write" mangled-name="clv_results_write" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_results_write@@CLVERIFY_1">
      <parameter type-id="05758569" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_rule_name" mangled-name="clv_rule_name" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_rule_name@@CLVERIFY_1">
      <parameter type-id="b59d7dce" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="clv_rule_section" mangled-name="clv_rule_section" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_rule_section@@CLVERIFY_1">
      <parameter type-id="b59d7dce" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="clv_rule_summary" mangled-name="clv_rule_summary" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_rule_summary@@CLVERIFY_1">
      <parameter type-id="b59d7dce" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="clv_run_count" mangled-name="clv_run_count" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_run_count@@CLVERIFY_1">
      <parameter type-id="496dec6d" />
      <return type-id="b59d7dce" />
    </function-decl>
    <function-decl name="clv_run_create" mangled-name="clv_run_create" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_run_create@@CLVERIFY_1">
      <parameter type-id="cb21aed2" />
      <parameter type-id="06185346" />
      <parameter type-id="13956559" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="bd4d43bc" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_run_destroy" mangled-name="clv_run_destroy" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_run_destroy@@CLVERIFY_1">
      <parameter type-id="f1cca10c" />
      <return type-id="48b5725f" />
    </function-decl>
    <function-decl name="clv_run_next" mangled-name="clv_run_next" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_run_next@@CLVERIFY_1">
      <parameter type-id="f1cca10c" />
      <parameter type-id="ec4d18cc" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_run_summary" mangled-name="clv_run_summary" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_run_summary@@CLVERIFY_1">
      <parameter type-id="ab59f074" />
      <parameter type-id="f1cca10c" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_run_triage" mangled-name="clv_run_triage" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_run_triage@@CLVERIFY_1">
      <parameter type-id="9b23c9ad" />
      <parameter type-id="f1cca10c" />
      <parameter type-id="8f92235e" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_status_name" mangled-name="clv_status_name" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_status_name@@CLVERIFY_1">
      <parameter type-id="3ff5601b" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="clv_storage_init" mangled-name="clv_storage_init" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_storage_init@@CLVERIFY_1">
      <parameter type-id="8fe12140" />
      <parameter type-id="b59d7dce" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_test_atomic" mangled-name="clv_test_atomic" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_test_atomic@@CLVERIFY_1">
      <parameter type-id="06185346" />
      <parameter type-id="62735909" />
      <parameter type-id="bd4d43bc" />
      <parameter type-id="ec4d18cc" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_test_c11" mangled-name="clv_test_c11" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_test_c11@@CLVERIFY_1">
      <parameter type-id="06185346" />
      <parameter type-id="91e4aff3" />
      <parameter type-id="bd4d43bc" />
      <parameter type-id="ec4d18cc" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_test_case" mangled-name="clv_test_case" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_test_case@@CLVERIFY_1">
      <parameter type-id="06185346" />
      <parameter type-id="80f4b756" />
      <parameter type-id="bd4d43bc" />
      <parameter type-id="ec4d18cc" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_test_conversion" mangled-name="clv_test_conversion" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_test_conversion@@CLVERIFY_1">
      <parameter type-id="06185346" />
      <parameter type-id="ffb673b6" />
      <parameter type-id="bd4d43bc" />
      <parameter type-id="ec4d18cc" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_test_custom" mangled-name="clv_test_custom" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_test_custom@@CLVERIFY_1">
      <parameter type-id="06185346" />
      <parameter type-id="258739a3" />
      <parameter type-id="bd4d43bc" />
      <parameter type-id="ec4d18cc" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_test_geometric" mangled-name="clv_test_geometric" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_test_geometric@@CLVERIFY_1">
      <parameter type-id="06185346" />
      <parameter type-id="4a423469" />
      <parameter type-id="bd4d43bc" />
      <parameter type-id="ec4d18cc" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_test_integer" mangled-name="clv_test_integer" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_test_integer@@CLVERIFY_1">
      <parameter type-id="06185346" />
      <parameter type-id="48e7c0b0" />
      <parameter type-id="bd4d43bc" />
      <parameter type-id="ec4d18cc" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_test_litmus" mangled-name="clv_test_litmus" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_test_litmus@@CLVERIFY_1">
      <parameter type-id="06185346" />
      <parameter type-id="ca7471c6" />
      <parameter type-id="bd4d43bc" />
      <parameter type-id="ec4d18cc" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_test_math" mangled-name="clv_test_math" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_test_math@@CLVERIFY_1">
      <parameter type-id="06185346" />
      <parameter type-id="72b79dfc" />
      <parameter type-id="bd4d43bc" />
      <parameter type-id="ec4d18cc" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_test_random" mangled-name="clv_test_random" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_test_random@@CLVERIFY_1">
      <parameter type-id="06185346" />
      <parameter type-id="d3d9ac95" />
      <parameter type-id="bd4d43bc" />
      <parameter type-id="ec4d18cc" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_test_relational" mangled-name="clv_test_relational" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_test_relational@@CLVERIFY_1">
      <parameter type-id="06185346" />
      <parameter type-id="97fb29f9" />
      <parameter type-id="bd4d43bc" />
      <parameter type-id="ec4d18cc" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_test_storage" mangled-name="clv_test_storage" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_test_storage@@CLVERIFY_1">
      <parameter type-id="06185346" />
      <parameter type-id="fd1abef1" />
      <parameter type-id="bd4d43bc" />
      <parameter type-id="ec4d18cc" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_type_name" mangled-name="clv_type_name" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_type_name@@CLVERIFY_1">
      <parameter type-id="8f92235e" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="clv_type_size" mangled-name="clv_type_size" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_type_size@@CLVERIFY_1">
      <parameter type-id="8f92235e" />
      <return type-id="8f92235e" />
    </function-decl>
    <function-decl name="clv_value_format" mangled-name="clv_value_format" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_value_format@@CLVERIFY_1">
      <parameter type-id="26a90f95" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="8f92235e" />
      <parameter type-id="9c313c2d" />
      <return type-id="8ad26912" />
    </function-decl>
    <function-decl name="clv_verdict_name" mangled-name="clv_verdict_name" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_verdict_name@@CLVERIFY_1">
      <parameter type-id="8f92235e" />
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="clv_version" mangled-name="clv_version" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_version@@CLVERIFY_1">
      <return type-id="80f4b756" />
    </function-decl>
    <function-decl name="clv_worker_main" mangled-name="clv_worker_main" visibility="default" binding="global" size-in-bits="64" elf-symbol-id="clv_worker_main@@CLVERIFY_1">
      <parameter type-id="95e97e5e" />
      <parameter type-id="9b23c9ad" />
      <return type-id="95e97e5e" />
    </function-decl>
    <pointer-type-def type-id="f4307b29" size-in-bits="64" id="cdfbb7da" />
    <typedef-decl name="size_t" type-id="f0981eeb" id="b59d7dce" />
    <typedef-decl name="clv_status" type-id="2adf0f36" id="8ad26912" />
    <pointer-type-def type-id="b2943adb" size-in-bits="64" id="75c01872" />
    <pointer-type-def type-id="dc4d0723" size-in-bits="64" id="06185346" />
    <type-decl name="void" id="48b5725f" />
    <pointer-type-def type-id="3a754175" size-in-bits="64" id="6595e88d" />
    <pointer-type-def type-id="88412cf0" size-in-bits="64" id="58999b2e" />
    <pointer-type-def type-id="b99c00c9" size-in-bits="64" id="13956559" />
    <pointer-type-def type-id="5655f2fe" size-in-bits="64" id="bd4d43bc" />
    <pointer-type-def type-id="fae5ffa4" size-in-bits="64" id="86114c8a" />
    <pointer-type-def type-id="81e2c145" size-in-bits="64" id="88412cf0" />
    <pointer-type-def type-id="9b45d938" size-in-bits="64" id="80f4b756" />
    <pointer-type-def type-id="b4cecfcc" size-in-bits="64" id="87914712" />
    <pointer-type-def type-id="172861fa" size-in-bits="64" id="50f7eb39" />
    <pointer-type-def type-id="83be723c" size-in-bits="64" id="7acd98a2" />
    <pointer-type-def type-id="b96825af" size-in-bits="64" id="ae3e8ca6" />
    <pointer-type-def type-id="8283319b" size-in-bits="64" id="258739a3" />
    <pointer-type-def type-id="06185346" size-in-bits="64" id="044b5304" />
    <pointer-type-def type-id="98dd50ba" size-in-bits="64" id="3465d2b0" />
    <pointer-type-def type-id="a906ee33" size-in-bits="64" id="2ee8d15b" />
    <pointer-type-def type-id="649249fb" size-in-bits="64" id="234a3403" />
    <pointer-type-def type-id="802f246a" size-in-bits="64" id="c8cd906d" />
    <pointer-type-def type-id="76b7c6a8" size-in-bits="64" id="812b89b1" />
    <pointer-type-def type-id="9d05a26b" size-in-bits="64" id="e96cdcf0" />
    <pointer-type-def type-id="a5170f57" size-in-bits="64" id="604d61c7" />
    <pointer-type-def type-id="da066b96" size-in-bits="64" id="f41b98f4" />
    <pointer-type-def type-id="c1e6d9a7" size-in-bits="64" id="da066b96" />
    <pointer-type-def type-id="26a90f95" size-in-bits="64" id="9b23c9ad" />
    <pointer-type-def type-id="8f92235e" size-in-bits="64" id="90421557" />
    <type-decl name="double" size-in-bits="64" id="a0eb0f08" />
    <pointer-type-def type-id="602f6cd3" size-in-bits="64" id="63a88bfb" />
    <pointer-type-def type-id="f2dbacf4" size-in-bits="64" id="28d1199c" />
    <pointer-type-def type-id="c75edf16" size-in-bits="64" id="16596b74" />
    <pointer-type-def type-id="779595e3" size-in-bits="64" id="c75edf16" />
    <pointer-type-def type-id="a84c031d" size-in-bits="64" id="26a90f95" />
    <pointer-type-def type-id="8e9b9212" size-in-bits="64" id="b6e72e28" />
    <pointer-type-def type-id="4b9d09c5" size-in-bits="64" id="8e9b9212" />
    <typedef-decl name="uint64_t" type-id="8910171f" id="9c313c2d" />
    <typedef-decl name="uint32_t" type-id="62f1140c" id="8f92235e" />
    <pointer-type-def type-id="e59433af" size-in-bits="64" id="ec4d18cc" />
    <pointer-type-def type-id="6d285935" size-in-bits="64" id="f5844bcd" />
    <pointer-type-def type-id="c1a78a39" size-in-bits="64" id="edbe5be9" />
    <pointer-type-def type-id="149c7849" size-in-bits="64" id="2efd8f40" />
    <pointer-type-def type-id="3a128f94" size-in-bits="64" id="5b9d6ccf" />
    <pointer-type-def type-id="6259b5f4" size-in-bits="64" id="8133d347" />
    <pointer-type-def type-id="4310250a" size-in-bits="64" id="83bff8c1" />
    <pointer-type-def type-id="e64faad8" size-in-bits="64" id="fc282d09" />
    <pointer-type-def type-id="0db3124e" size-in-bits="64" id="b2c71e03" />
    <pointer-type-def type-id="a0eb0f08" size-in-bits="64" id="7408d286" />
    <pointer-type-def type-id="6c80456e" size-in-bits="64" id="2800ae09" />
    <type-decl name="int" size-in-bits="32" id="95e97e5e" />
    <pointer-type-def type-id="0788fa0d" size-in-bits="64" id="6ed82810" />
    <pointer-type-def type-id="d8f5f499" size-in-bits="64" id="078e3a1e" />
    <pointer-type-def type-id="e56ff2b9" size-in-bits="64" id="c23add69" />
    <pointer-type-def type-id="94faf1c5" size-in-bits="64" id="760adb3d" />
    <pointer-type-def type-id="d55ec1e3" size-in-bits="64" id="ad2b0f6b" />
    <typedef-decl name="clv_bits" type-id="2828cc2c" id="0c5e3ed8" />
    <pointer-type-def type-id="b511c7ed" size-in-bits="64" id="d1fd7e45" />
    <typedef-decl name="clv_contention" type-id="164b6bf9" id="b6a77b3d" />
    <pointer-type-def type-id="3b1a5f69" size-in-bits="64" id="e59433af" />
    <typedef-decl name="clv_final_status" type-id="060cff63" id="54ca93cf" />
    <pointer-type-def type-id="ec0c086c" size-in-bits="64" id="dcf10632" />
    <pointer-type-def type-id="86b05084" size-in-bits="64" id="b58f01ea" />
    <typedef-decl name="clv_skip_cause" type-id="57392d77" id="5fa09c73" />
    <pointer-type-def type-id="a3cbcc8a" size-in-bits="64" id="79d31fe0" />
    <typedef-decl name="clv_verdict" type-id="ec6fe70d" id="4bf817d9" />
    <pointer-type-def type-id="2483b5ee" size-in-bits="64" id="05758569" />
    <pointer-type-def type-id="05758569" size-in-bits="64" id="db00c879" />
    <pointer-type-def type-id="2e036616" size-in-bits="64" id="ab59f074" />
    <pointer-type-def type-id="4bc719d5" size-in-bits="64" id="496dec6d" />
    <pointer-type-def type-id="f1cca10c" size-in-bits="64" id="cb21aed2" />
    <pointer-type-def type-id="a59ea5e5" size-in-bits="64" id="f1cca10c" />
    <typedef-decl name="int32_t" type-id="33f57a65" id="3ff5601b" />
    <pointer-type-def type-id="f0a8d6b1" size-in-bits="64" id="8fe12140" />
    <pointer-type-def type-id="5df94c59" size-in-bits="64" id="62735909" />
    <pointer-type-def type-id="9b47140b" size-in-bits="64" id="91e4aff3" />
    <pointer-type-def type-id="7b1c6718" size-in-bits="64" id="ffb673b6" />
    <pointer-type-def type-id="38fd9fb9" size-in-bits="64" id="4a423469" />
    <pointer-type-def type-id="8ec06aba" size-in-bits="64" id="48e7c0b0" />
    <pointer-type-def type-id="d5617ac8" size-in-bits="64" id="ca7471c6" />
    <pointer-type-def type-id="acb397be" size-in-bits="64" id="72b79dfc" />
    <pointer-type-def type-id="1a6f121d" size-in-bits="64" id="d3d9ac95" />
    <pointer-type-def type-id="dcf48de9" size-in-bits="64" id="97fb29f9" />
    <pointer-type-def type-id="99c59fc1" size-in-bits="64" id="fd1abef1" />
    <typedef-decl name="clv_atomic" type-id="abb6dcec" id="f4307b29" />
    <type-decl name="unsigned long int" size-in-bits="64" id="f0981eeb" />
    <enum-decl name="clv_status" id="2adf0f36">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="CLV_OK" value="0" />
      <enumerator name="CLV_EINVAL" value="-1" />
      <enumerator name="CLV_ENOTSUP" value="-2" />
      <enumerator name="CLV_EOPENCL" value="-3" />
      <enumerator name="CLV_ENOMEM" value="-4" />
      <enumerator name="CLV_ENODEV" value="-5" />
      <enumerator name="CLV_EBUSY" value="-6" />
      <enumerator name="CLV_ECANCELLED" value="-7" />
      <enumerator name="CLV_EBUILD" value="-8" />
      <enumerator name="CLV_EFILE" value="-9" />
    </enum-decl>
    <typedef-decl name="clv_c11" type-id="6df6e784" id="b2943adb" />
    <typedef-decl name="clv_context" type-id="8e85b3f0" id="dc4d0723" />
    <qualified-type-def type-id="81e2c145" const="yes" id="3a754175" />
    <qualified-type-def type-id="80f4b756" const="yes" id="b99c00c9" />
    <qualified-type-def type-id="6c80456e" const="yes" id="5655f2fe" />
    <qualified-type-def type-id="3a128f94" const="yes" id="fae5ffa4" />
    <typedef-decl name="clv_case_list" type-id="43120642" id="81e2c145" />
    <qualified-type-def type-id="a84c031d" const="yes" id="9b45d938" />
    <qualified-type-def type-id="c19124dc" const="yes" id="b4cecfcc" />
    <typedef-decl name="clv_signature" type-id="5c1459a1" id="172861fa" />
    <qualified-type-def type-id="eaa32e2f" const="yes" id="83be723c" />
    <typedef-decl name="uint8_t" type-id="c51d6389" id="b96825af" />
    <qualified-type-def type-id="9d05a26b" const="yes" id="8283319b" />
    <qualified-type-def type-id="802f246a" const="yes" id="98dd50ba" />
    <qualified-type-def type-id="dc4d0723" const="yes" id="a906ee33" />
    <qualified-type-def type-id="638c990b" const="yes" id="649249fb" />
    <typedef-decl name="clv_context_options" type-id="c7c52d4d" id="802f246a" />
    <typedef-decl name="clv_conversion" type-id="fc576a99" id="76b7c6a8" />
    <typedef-decl name="clv_custom" type-id="3a15bb02" id="9d05a26b" />
    <qualified-type-def type-id="c1e6d9a7" const="yes" id="a5170f57" />
    <typedef-decl name="clv_device_list" type-id="76ae43d0" id="c1e6d9a7" />
    <qualified-type-def type-id="b28a9303" const="yes" id="602f6cd3" />
    <qualified-type-def type-id="779595e3" const="yes" id="f2dbacf4" />
    <typedef-decl name="clv_flags" type-id="b9dc63a0" id="779595e3" />
    <type-decl name="char" size-in-bits="8" id="a84c031d" />
    <typedef-decl name="clv_fuzz" type-id="2dda38d4" id="4b9d09c5" />
    <typedef-decl name="__uint64_t" type-id="f0981eeb" id="8910171f" />
    <typedef-decl name="__uint32_t" type-id="f0981eed" id="62f1140c" />
    <qualified-type-def type-id="4b9d09c5" const="yes" id="6d285935" />
    <qualified-type-def type-id="c163b8a9" const="yes" id="c1a78a39" />
    <typedef-decl name="clv_geometric" type-id="326d4fd2" id="149c7849" />
    <typedef-decl name="clv_hooks" type-id="0c315257" id="3a128f94" />
    <typedef-decl name="clv_input" type-id="47b2b22f" id="6259b5f4" />
    <typedef-decl name="clv_integer" type-id="77dcd769" id="4310250a" />
    <typedef-decl name="clv_litmus" type-id="aa5b83b1" id="e64faad8" />
    <typedef-decl name="clv_math" type-id="0700c0a3" id="0db3124e" />
    <typedef-decl name="clv_options" type-id="633b4871" id="6c80456e" />
    <typedef-decl name="clv_random_kernel" type-id="cec8c7e2" id="0788fa0d" />
    <typedef-decl name="clv_relational" type-id="026d8078" id="d8f5f499" />
    <qualified-type-def type-id="3b1a5f69" const="yes" id="e56ff2b9" />
    <qualified-type-def type-id="8b392195" const="yes" id="94faf1c5" />
    <qualified-type-def type-id="c07e1f93" const="yes" id="d55ec1e3" />
    <enum-decl name="clv_bits" id="2828cc2c">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="CLV_BITS_UNKNOWN" value="0" />
      <enumerator name="CLV_BITS_NEW" value="1" />
      <enumerator name="CLV_BITS_SAME" value="2" />
      <enumerator name="CLV_BITS_CHANGED" value="3" />
    </enum-decl>
    <qualified-type-def type-id="0ba2bd3d" const="yes" id="b511c7ed" />
    <enum-decl name="clv_contention" id="164b6bf9">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="CLV_CONTENTION_NOT_SOUGHT" value="0" />
      <enumerator name="CLV_UNCONTENDED" value="1" />
      <enumerator name="CLV_CONTENDED" value="2" />
    </enum-decl>
    <typedef-decl name="clv_result" type-id="30f58128" id="3b1a5f69" />
    <enum-decl name="clv_final_status" id="060cff63">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="CLV_FINAL_SKIPPED" value="0" />
      <enumerator name="CLV_FINAL_UNJUDGED" value="1" />
      <enumerator name="CLV_FINAL_UNCONTENDED" value="2" />
      <enumerator name="CLV_FINAL_PASSED" value="3" />
      <enumerator name="CLV_FINAL_GROSS" value="4" />
      <enumerator name="CLV_FINAL_KNOWN" value="5" />
      <enumerator name="CLV_FINAL_UNCHECKED" value="6" />
      <enumerator name="CLV_FINAL_FAILED" value="7" />
    </enum-decl>
    <qualified-type-def type-id="4a52ee5c" const="yes" id="ec0c086c" />
    <qualified-type-def type-id="c8129d14" const="yes" id="86b05084" />
    <enum-decl name="clv_skip_cause" id="57392d77">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="CLV_NOT_SKIPPED" value="0" />
      <enumerator name="CLV_SKIPPED_BY_DEVICE" value="1" />
      <enumerator name="CLV_SKIPPED_BY_OPTIONS" value="2" />
      <enumerator name="CLV_SKIPPED_BY_HOST" value="3" />
    </enum-decl>
    <qualified-type-def type-id="09e1131a" const="yes" id="a3cbcc8a" />
    <enum-decl name="clv_verdict" id="ec6fe70d">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="CLV_PASS" value="1" />
      <enumerator name="CLV_FAIL" value="2" />
      <enumerator name="CLV_SKIP" value="3" />
      <enumerator name="CLV_UNJUDGED" value="4" />
      <enumerator name="CLV_ERROR" value="5" />
      <enumerator name="CLV_CANCELLED" value="6" />
      <enumerator name="CLV_CRASH" value="7" />
      <enumerator name="CLV_TIMEOUT" value="8" />
    </enum-decl>
    <typedef-decl name="clv_results" type-id="6d7aa241" id="2483b5ee" />
    <pointer-type-def type-id="8694a778" size-in-bits="64" id="2e036616" />
    <qualified-type-def type-id="a59ea5e5" const="yes" id="4bc719d5" />
    <typedef-decl name="clv_run" type-id="6e9cb7b6" id="a59ea5e5" />
    <typedef-decl name="__int32_t" type-id="95e97e5e" id="33f57a65" />
    <typedef-decl name="clv_storage" type-id="54273532" id="f0a8d6b1" />
    <qualified-type-def type-id="f4307b29" const="yes" id="5df94c59" />
    <qualified-type-def type-id="b2943adb" const="yes" id="9b47140b" />
    <qualified-type-def type-id="76b7c6a8" const="yes" id="7b1c6718" />
    <qualified-type-def type-id="149c7849" const="yes" id="38fd9fb9" />
    <qualified-type-def type-id="4310250a" const="yes" id="8ec06aba" />
    <qualified-type-def type-id="e64faad8" const="yes" id="d5617ac8" />
    <qualified-type-def type-id="0db3124e" const="yes" id="acb397be" />
    <qualified-type-def type-id="0788fa0d" const="yes" id="1a6f121d" />
    <qualified-type-def type-id="d8f5f499" const="yes" id="dcf48de9" />
    <qualified-type-def type-id="f0a8d6b1" const="yes" id="99c59fc1" />
    <class-decl name="clv_atomic" size-in-bits="160" is-struct="yes" visibility="default" id="abb6dcec">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="operation" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="type" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="space" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="spelling" type-id="8f92235e" visibility="default" />
      </data-member>
    </class-decl>
    <type-decl name="unnamed-enum-underlying-type-32" is-anonymous="yes" size-in-bits="32" alignment-in-bits="32" id="9cac1fee" />
    <class-decl name="clv_c11" size-in-bits="128" is-struct="yes" visibility="default" id="6df6e784">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="operation" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="type" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="space" type-id="8f92235e" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="clv_context" is-struct="yes" visibility="default" id="8e85b3f0" is-declaration-only="yes">
      </class-decl>
    <class-decl name="clv_case_list" is-struct="yes" visibility="default" id="43120642" is-declaration-only="yes">
      </class-decl>
    <typedef-decl name="clv_case_traits" type-id="4f94e3cb" id="c19124dc" />
    <class-decl name="clv_signature" size-in-bits="224" is-struct="yes" visibility="default" id="5c1459a1">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="operand_count" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="operand_types" type-id="6f7eb9e8" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="result_count" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="160">
        <var-decl name="result_types" type-id="337c1cdd" visibility="default" />
      </data-member>
    </class-decl>
    <pointer-type-def type-id="48b5725f" size-in-bits="64" id="eaa32e2f" />
    <typedef-decl name="__uint8_t" type-id="002ac4a6" id="c51d6389" />
    <typedef-decl name="clv_device_info" type-id="2aa297f4" id="638c990b" />
    <class-decl name="clv_context_options" size-in-bits="896" is-struct="yes" visibility="default" id="c7c52d4d">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="reserved" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="device" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="hooks" type-id="86114c8a" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="opencl_library" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="dispatch" type-id="6ac4375a" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="look_up" type-id="b2c4d775" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="look_up_user" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="opencl_context" type-id="1dc21a5d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="opencl_device" type-id="a6672b32" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="opencl_queue" type-id="ffab62bb" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="isolated" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="672">
        <var-decl name="timeout_ms" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="worker_path" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="768">
        <var-decl name="should_stop" type-id="b9b212f5" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="832">
        <var-decl name="should_stop_user" type-id="eaa32e2f" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="clv_conversion" size-in-bits="160" is-struct="yes" visibility="default" id="fc576a99">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="dest" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="src" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="saturate" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="rounding" type-id="8f92235e" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="clv_custom" size-in-bits="960" is-struct="yes" visibility="default" id="3a15bb02">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="flags" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="operand_types" type-id="6f7eb9e8" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="160">
        <var-decl name="output_type" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="widths" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="224">
        <var-decl name="language" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="max_ulp" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="lowest_binade" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="highest_binade" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="edge_count" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="edges" type-id="713a56f5" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="name" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="expression" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="preamble" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="extensions" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="768">
        <var-decl name="reference" type-id="a32839c3" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="832">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="896">
        <var-decl name="reserved" type-id="eaa32e2f" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="clv_device_list" is-struct="yes" visibility="default" id="76ae43d0" is-declaration-only="yes">
      </class-decl>
    <typedef-decl name="clv_flag_info" type-id="ce41f778" id="b28a9303" />
    <class-decl name="clv_flags" is-struct="yes" visibility="default" id="b9dc63a0" is-declaration-only="yes">
      </class-decl>
    <class-decl name="clv_fuzz" is-struct="yes" visibility="default" id="2dda38d4" is-declaration-only="yes">
      </class-decl>
    <type-decl name="unsigned int" size-in-bits="32" id="f0981eed" />
    <typedef-decl name="clv_fuzz_totals" type-id="cde35856" id="c163b8a9" />
    <class-decl name="clv_geometric" size-in-bits="128" is-struct="yes" visibility="default" id="326d4fd2">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="function" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="type" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="ftz" type-id="8f92235e" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="clv_hooks" size-in-bits="640" is-struct="yes" visibility="default" id="0c315257">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="reserved" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="user" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="log" type-id="ff521793" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="case_begin" type-id="8102f025" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="case_end" type-id="72d82dfe" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="progress" type-id="f53cb599" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="mismatch" type-id="da5c98d8" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="edit_program" type-id="85eaed8f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="supply_program" type-id="05893936" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="program_built" type-id="bd7193dd" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="clv_input" size-in-bits="3136" is-struct="yes" visibility="default" id="47b2b22f">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="operand_count" type-id="149c6638" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="48">
        <var-decl name="width" type-id="149c6638" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="bits" type-id="955ba954" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="clv_integer" size-in-bits="96" is-struct="yes" visibility="default" id="77dcd769">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="function" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="type" type-id="8f92235e" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="clv_litmus" size-in-bits="96" is-struct="yes" visibility="default" id="aa5b83b1">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="shape" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="order" type-id="8f92235e" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="clv_math" size-in-bits="128" is-struct="yes" visibility="default" id="0700c0a3">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="function" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="type" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="form" type-id="8f92235e" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="clv_options" size-in-bits="2752" is-struct="yes" visibility="default" id="633b4871">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="level" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="samples" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="seed" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="first_index" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="index_count" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="max_memory" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="max_launch" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="max_work_group" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="480">
        <var-decl name="widths" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="threads" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="544">
        <var-decl name="driver_threads" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="batch_size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="608">
        <var-decl name="verify" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="transfer" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="672">
        <var-decl name="fill" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="language" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="736">
        <var-decl name="flush" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="768">
        <var-decl name="flags" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="800">
        <var-decl name="keep" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="832">
        <var-decl name="input_count" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="864">
        <var-decl name="waiver_count" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="896">
        <var-decl name="inputs" type-id="8a1ed7aa" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="960">
        <var-decl name="waivers" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1024">
        <var-decl name="build_options" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1088">
        <var-decl name="reserved" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1152">
        <var-decl name="shard_index" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1184">
        <var-decl name="shard_count" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1216">
        <var-decl name="cases" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1280">
        <var-decl name="skips" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1344">
        <var-decl name="flakes" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1408">
        <var-decl name="baseline" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1472">
        <var-decl name="write_baseline" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1536">
        <var-decl name="results" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1600">
        <var-decl name="label" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1664">
        <var-decl name="reproducers" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1728">
        <var-decl name="dump" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1792">
        <var-decl name="junit" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1856">
        <var-decl name="html" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1920">
        <var-decl name="csv" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1984">
        <var-decl name="cts_json" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2048">
        <var-decl name="without" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2112">
        <var-decl name="time_ms" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2176">
        <var-decl name="workers" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2240">
        <var-decl name="digests" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2304">
        <var-decl name="json" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2368">
        <var-decl name="markdown" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2432">
        <var-decl name="implementation" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2496">
        <var-decl name="compile" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2528">
        <var-decl name="compilation_cache_mode" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2560">
        <var-decl name="compilation_cache_path" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2624">
        <var-decl name="compilation_program" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="2688">
        <var-decl name="spirv_validator" type-id="80f4b756" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="clv_random_kernel" size-in-bits="96" is-struct="yes" visibility="default" id="cec8c7e2">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="mode" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="number" type-id="8f92235e" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="clv_relational" size-in-bits="96" is-struct="yes" visibility="default" id="026d8078">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="function" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="type" type-id="8f92235e" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="clv_accuracy" type-id="131998c0" id="8b392195" />
    <typedef-decl name="clv_binade" type-id="6d2027d6" id="c07e1f93" />
    <typedef-decl name="clv_breach" type-id="821ffd04" id="0ba2bd3d" />
    <class-decl name="clv_result" is-struct="yes" visibility="default" id="30f58128" is-declaration-only="yes">
      </class-decl>
    <typedef-decl name="clv_mismatch" type-id="2f755e9d" id="4a52ee5c" />
    <typedef-decl name="clv_outcome" type-id="8553cecf" id="c8129d14" />
    <typedef-decl name="clv_timing" type-id="38bcd55b" id="09e1131a" />
    <class-decl name="clv_results" is-struct="yes" visibility="default" id="6d7aa241" is-declaration-only="yes">
      </class-decl>
    <qualified-type-def type-id="1924b708" const="yes" id="8694a778" />
    <class-decl name="clv_run" is-struct="yes" visibility="default" is-declaration-only="yes" id="6e9cb7b6" />
    <class-decl name="clv_storage" size-in-bits="160" is-struct="yes" visibility="default" id="54273532">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="function" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="type" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="rounding" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="generic" type-id="8f92235e" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="clv_case_traits" size-in-bits="384" is-struct="yes" visibility="default" id="4f94e3cb">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="types" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="milliseconds" type-id="6f6d70c7" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="grid_from" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="224">
        <var-decl name="grid_to" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="grid_title" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="cell_pattern" type-id="80f4b756" visibility="default" />
      </data-member>
    </class-decl>
    <array-type-def dimensions="1" type-id="8f92235e" size-in-bits="96" id="6f7eb9e8">
      <subrange length="3" type-id="f0981eeb" id="56f209d2" />
    </array-type-def>
    <array-type-def dimensions="1" type-id="8f92235e" size-in-bits="64" id="337c1cdd">
      <subrange length="2" type-id="f0981eeb" id="52efc4ef" />
    </array-type-def>
    <type-decl name="unsigned char" size-in-bits="8" id="002ac4a6" />
    <class-decl name="clv_device_info" size-in-bits="1344" is-struct="yes" visibility="default" id="2aa297f4">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="index" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="platform_index" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="type" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="opencl_version" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="160">
        <var-decl name="language_version" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="embedded" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="224">
        <var-decl name="has_compiler" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="has_long" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="288">
        <var-decl name="has_half" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="has_double" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="shares_memory" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="compute_units" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="416">
        <var-decl name="clock_mhz" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="half_config" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="float_config" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="double_config" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="global_memory" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="local_memory" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="768">
        <var-decl name="max_allocation" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="832">
        <var-decl name="max_work_group" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="896">
        <var-decl name="name" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="960">
        <var-decl name="vendor" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1024">
        <var-decl name="platform" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1088">
        <var-decl name="version" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1152">
        <var-decl name="driver_version" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1216">
        <var-decl name="extensions" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="1280">
        <var-decl name="failure" type-id="80f4b756" visibility="default" />
      </data-member>
    </class-decl>
    <pointer-type-def type-id="20596b54" size-in-bits="64" id="6ac4375a" />
    <pointer-type-def type-id="31e52a21" size-in-bits="64" id="b2c4d775" />
    <pointer-type-def type-id="69ce525d" size-in-bits="64" id="1dc21a5d" />
    <pointer-type-def type-id="21769944" size-in-bits="64" id="a6672b32" />
    <pointer-type-def type-id="d42c2e2b" size-in-bits="64" id="ffab62bb" />
    <pointer-type-def type-id="9efbfb11" size-in-bits="64" id="b9b212f5" />
    <pointer-type-def type-id="c3b7ba7d" size-in-bits="64" id="713a56f5" />
    <pointer-type-def type-id="738f225f" size-in-bits="64" id="a32839c3" />
    <class-decl name="clv_flag_info" size-in-bits="320" is-struct="yes" visibility="default" id="ce41f778">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="is_for_reports" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="name" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="value_name" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="help" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="heading" type-id="80f4b756" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="clv_fuzz_totals" size-in-bits="832" is-struct="yes" visibility="default" id="cde35856">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="is_over" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="seed" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="kernels" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="failures" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="unreduced" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="unconfirmed" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="findings" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="statements" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="statements_run" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="stores" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="stores_seen" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="seconds" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="768">
        <var-decl name="host_seconds" type-id="a0eb0f08" visibility="default" />
      </data-member>
    </class-decl>
    <pointer-type-def type-id="a65bbc1f" size-in-bits="64" id="ff521793" />
    <pointer-type-def type-id="fda39aa9" size-in-bits="64" id="8102f025" />
    <pointer-type-def type-id="15026164" size-in-bits="64" id="72d82dfe" />
    <pointer-type-def type-id="bb109d65" size-in-bits="64" id="f53cb599" />
    <pointer-type-def type-id="59ca5ba6" size-in-bits="64" id="da5c98d8" />
    <pointer-type-def type-id="566888cb" size-in-bits="64" id="85eaed8f" />
    <pointer-type-def type-id="07acc724" size-in-bits="64" id="05893936" />
    <pointer-type-def type-id="30bae4e9" size-in-bits="64" id="bd7193dd" />
    <typedef-decl name="uint16_t" type-id="253c2d2a" id="149c6638" />
    <array-type-def dimensions="2" type-id="9c313c2d" size-in-bits="3072" id="955ba954">
      <subrange length="3" type-id="f0981eeb" id="56f209d2" />
      <subrange length="16" type-id="f0981eeb" id="848d0938" />
    </array-type-def>
    <pointer-type-def type-id="6f8dbbc4" size-in-bits="64" id="8a1ed7aa" />
    <class-decl name="clv_accuracy" size-in-bits="576" is-struct="yes" visibility="default" id="131998c0">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="operand_count" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="operand_types" type-id="6f7eb9e8" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="160">
        <var-decl name="output_type" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="worst_ulp" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="bound_ulp" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="input" type-id="c5bff621" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="got" type-id="9c313c2d" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="clv_binade" size-in-bits="192" is-struct="yes" visibility="default" id="6d2027d6">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="is_negative" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="exponent" type-id="9da381c4" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="worst_ulp" type-id="a0eb0f08" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="clv_breach" size-in-bits="512" is-struct="yes" visibility="default" id="821ffd04">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="width" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="count" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="waived" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="rule" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="varying" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="at_level" type-id="c5bff621" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="clv_mismatch" size-in-bits="4800" is-struct="yes" visibility="default" id="2f755e9d">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="width" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="lane" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="operand_count" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="output_count" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="160">
        <var-decl name="expected_count" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="operand_types" type-id="6f7eb9e8" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="288">
        <var-decl name="output_types" type-id="337c1cdd" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="is_replayable" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="index" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="input" type-id="c5bff621" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="vector" type-id="955ba954" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="3712">
        <var-decl name="expected" type-id="d50782f6" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="4224">
        <var-decl name="got" type-id="c1c22e6c" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="4352">
        <var-decl name="work_item" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="4416">
        <var-decl name="rule" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="4480">
        <var-decl name="variant" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="4544">
        <var-decl name="call" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="4608">
        <var-decl name="detail" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="4672">
        <var-decl name="attachments" type-id="30942320" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="4736">
        <var-decl name="is_range" type-id="9c313c2d" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="clv_outcome" size-in-bits="256" is-struct="yes" visibility="default" id="8553cecf">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="is_forbidden" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="count" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="name" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="variant" type-id="80f4b756" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="clv_timing" size-in-bits="512" is-struct="yes" visibility="default" id="38bcd55b">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="width" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="launches" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="elements" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="seconds" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="best_ns" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="mean_ns" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="best_clocks" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="mean_clocks" type-id="a0eb0f08" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="clv_summary" type-id="8f39a007" id="1924b708" />
    <array-type-def dimensions="1" type-id="8f92235e" size-in-bits="128" id="6f6d70c7">
      <subrange length="4" type-id="f0981eeb" id="16fe7105" />
    </array-type-def>
    <qualified-type-def type-id="8e6060d1" const="yes" id="20596b54" />
    <function-type size-in-bits="64" id="31e52a21">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="80f4b756" />
      <return type-id="eaa32e2f" />
    </function-type>
    <class-decl name="_cl_context" is-struct="yes" visibility="default" is-declaration-only="yes" id="69ce525d" />
    <class-decl name="_cl_device_id" is-struct="yes" visibility="default" is-declaration-only="yes" id="21769944" />
    <class-decl name="_cl_command_queue" is-struct="yes" visibility="default" is-declaration-only="yes" id="d42c2e2b" />
    <function-type size-in-bits="64" id="9efbfb11">
      <parameter type-id="eaa32e2f" />
      <return type-id="95e97e5e" />
    </function-type>
    <qualified-type-def type-id="9c313c2d" const="yes" id="c3b7ba7d" />
    <function-type size-in-bits="64" id="738f225f">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="711eec6b" />
      <return type-id="95e97e5e" />
    </function-type>
    <function-type size-in-bits="64" id="a65bbc1f">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="4f28df07" />
      <parameter type-id="80f4b756" />
      <return type-id="48b5725f" />
    </function-type>
    <function-type size-in-bits="64" id="fda39aa9">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="80f4b756" />
      <return type-id="48b5725f" />
    </function-type>
    <function-type size-in-bits="64" id="15026164">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="c23add69" />
      <return type-id="48b5725f" />
    </function-type>
    <function-type size-in-bits="64" id="bb109d65">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="b451442b" />
      <return type-id="95e97e5e" />
    </function-type>
    <function-type size-in-bits="64" id="59ca5ba6">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="80f4b756" />
      <parameter type-id="dcf10632" />
      <return type-id="48b5725f" />
    </function-type>
    <function-type size-in-bits="64" id="566888cb">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="2c7c3731" />
      <parameter type-id="7d3cd834" />
      <parameter type-id="7d3cd834" />
      <return type-id="95e97e5e" />
    </function-type>
    <function-type size-in-bits="64" id="07acc724">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="2c7c3731" />
      <parameter type-id="7a2456fe" />
      <return type-id="95e97e5e" />
    </function-type>
    <function-type size-in-bits="64" id="30bae4e9">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="2c7c3731" />
      <parameter type-id="8ad26912" />
      <parameter type-id="80f4b756" />
      <return type-id="95e97e5e" />
    </function-type>
    <typedef-decl name="__uint16_t" type-id="f0981eec" id="253c2d2a" />
    <qualified-type-def type-id="6259b5f4" const="yes" id="6f8dbbc4" />
    <array-type-def dimensions="1" type-id="9c313c2d" size-in-bits="192" id="c5bff621">
      <subrange length="3" type-id="f0981eeb" id="56f209d2" />
    </array-type-def>
    <typedef-decl name="int64_t" type-id="0c9942d2" id="9da381c4" />
    <array-type-def dimensions="2" type-id="9c313c2d" size-in-bits="512" id="d50782f6">
      <subrange length="4" type-id="f0981eeb" id="16fe7105" />
      <subrange length="2" type-id="f0981eeb" id="52efc4ef" />
    </array-type-def>
    <array-type-def dimensions="1" type-id="9c313c2d" size-in-bits="128" id="c1c22e6c">
      <subrange length="2" type-id="f0981eeb" id="52efc4ef" />
    </array-type-def>
    <pointer-type-def type-id="ca85c44a" size-in-bits="64" id="30942320" />
    <class-decl name="clv_summary" size-in-bits="768" is-struct="yes" visibility="default" id="8f39a007">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="exit_status" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="seed" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="case_count" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="finished" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="failed" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="unchecked" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="input_count" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="header" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="heading" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="text" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="left_out" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="seconds_left" type-id="a0eb0f08" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="_cl_icd_dispatch" is-struct="yes" visibility="default" is-declaration-only="yes" id="8e6060d1" />
    <pointer-type-def type-id="ecb990e3" size-in-bits="64" id="711eec6b" />
    <typedef-decl name="clv_log_level" type-id="85466a33" id="4f28df07" />
    <pointer-type-def type-id="3483b223" size-in-bits="64" id="b451442b" />
    <pointer-type-def type-id="b4ba6e81" size-in-bits="64" id="2c7c3731" />
    <pointer-type-def type-id="80f4b756" size-in-bits="64" id="7d3cd834" />
    <pointer-type-def type-id="33e423e0" size-in-bits="64" id="7a2456fe" />
    <type-decl name="unsigned short int" size-in-bits="16" id="f0981eec" />
    <typedef-decl name="__int64_t" type-id="95e97e5f" id="0c9942d2" />
    <qualified-type-def type-id="d37eabd5" const="yes" id="ca85c44a" />
    <qualified-type-def type-id="05fb44d3" const="yes" id="ecb990e3" />
    <enum-decl name="clv_log_level" id="85466a33">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="CLV_LOG_DEBUG" value="1" />
      <enumerator name="CLV_LOG_INFO" value="2" />
      <enumerator name="CLV_LOG_WARNING" value="3" />
      <enumerator name="CLV_LOG_DRIVER" value="4" />
      <enumerator name="CLV_LOG_NOTICE" value="5" />
    </enum-decl>
    <qualified-type-def type-id="92cf8e73" const="yes" id="3483b223" />
    <qualified-type-def type-id="365ab371" const="yes" id="b4ba6e81" />
    <pointer-type-def type-id="62d5aad2" size-in-bits="64" id="33e423e0" />
    <type-decl name="long int" size-in-bits="64" id="95e97e5f" />
    <pointer-type-def type-id="82229ddd" size-in-bits="64" id="d37eabd5" />
    <typedef-decl name="clv_reference_block" type-id="11cfc994" id="05fb44d3" />
    <typedef-decl name="clv_progress" type-id="86e2c842" id="92cf8e73" />
    <typedef-decl name="clv_program_info" type-id="8d8fb05c" id="365ab371" />
    <class-decl name="_cl_program" is-struct="yes" visibility="default" is-declaration-only="yes" id="62d5aad2" />
    <qualified-type-def type-id="0361456d" const="yes" id="82229ddd" />
    <class-decl name="clv_reference_block" size-in-bits="576" is-struct="yes" visibility="default" id="11cfc994">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="count" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="operands" type-id="20b03b60" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="results" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="high" type-id="7408d286" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="low" type-id="7408d286" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="scale" type-id="4aafb922" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="undefined" type-id="ae3e8ca6" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="clv_progress" size-in-bits="576" is-struct="yes" visibility="default" id="86e2c842">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="stage" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="cases_done" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="case_count" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="inputs_done" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="input_count" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="building_count" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="building" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="running" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="seconds_left" type-id="a0eb0f08" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="clv_program_info" size-in-bits="576" is-struct="yes" visibility="default" id="8d8fb05c">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="case_count" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="hash" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="cases" type-id="13956559" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="source" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="build_options" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="context" type-id="1dc21a5d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="device" type-id="a6672b32" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="built" type-id="33e423e0" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="was_supplied" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="544">
        <var-decl name="reserved" type-id="8f92235e" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="clv_attachment" type-id="1b1bdb2c" id="0361456d" />
    <array-type-def dimensions="1" type-id="eaa32e2f" size-in-bits="192" id="20b03b60">
      <subrange length="3" type-id="f0981eeb" id="56f209d2" />
    </array-type-def>
    <pointer-type-def type-id="3ff5601b" size-in-bits="64" id="4aafb922" />
    <class-decl name="clv_attachment" size-in-bits="192" is-struct="yes" visibility="default" id="1b1bdb2c">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="reserved" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="name" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="text" type-id="80f4b756" visibility="default" />
      </data-member>
    </class-decl>
  </abi-instr>
</abi-corpus>
