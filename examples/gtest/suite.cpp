#include <clverify/clverify.h>

#include <gtest/gtest.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

// Listing needs no driver, so neither does --gtest_list_tests.
static std::vector<std::string> cases(std::vector<const char *> patterns)
{
    std::vector<std::string> names;
    clv_case_list *list;

    if (clv_case_list_create(&list, patterns.data(), patterns.size()) != CLV_OK)
        throw std::invalid_argument(clv_last_error());
    for (size_t i = 0; i < clv_case_list_count(list); i++)
        names.push_back(clv_case_list_name(list, i));
    clv_case_list_destroy(list);
    return names;
}

static std::string test_name(const testing::TestParamInfo<std::string> &info)
{
    std::string name = info.param;

    std::replace(name.begin(), name.end(), '.', '_');
    return name;
}

class Driver : public testing::TestWithParam<std::string>
{
  protected:
    // Not in SetUpTestSuite(), where a failure would show each test as skipped.
    void SetUp() override
    {
        ASSERT_TRUE(context || clv_context_create(&context, nullptr) == CLV_OK) << clv_last_error();
    }

    static void TearDownTestSuite()
    {
        clv_context_destroy(context);
        context = nullptr;
    }

    static clv_context *context;
};

clv_context *Driver::context;

TEST_P(Driver, Conforms)
{
    clv_options options = CLV_OPTIONS_INIT;
    clv_result *result;

    options.level = CLV_QUICK;
    ASSERT_EQ(clv_test_case(context, GetParam().c_str(), &options, &result), CLV_OK)
        << clv_last_error();
    std::unique_ptr<clv_result, void (*)(clv_result *)> owner(result, clv_result_destroy);
    clv_verdict verdict = clv_result_verdict(result);

    if (verdict == CLV_SKIP || verdict == CLV_UNJUDGED)
        GTEST_SKIP() << clv_result_message(result);
    EXPECT_TRUE(verdict == CLV_PASS) << clv_result_summary(result);
}

INSTANTIATE_TEST_SUITE_P(OpenCL, Driver,
                         testing::ValuesIn(cases({ "conversion.int_sat_float", "isnan_*" })),
                         test_name);
