#include <cmath>

#include "core/base/pages.h"
#include "core/base/parameters.h"
#include "core/base/progress.h"
#include "core/base/quantile.h"
#include "core/base/text.h"
#include "tests/support/catch.h"

namespace isofront::test {

TEST_CASE("Text is split, trimmed and lowered without touching other scripts") {
  CHECK(split(",a,,b", ',') == std::vector<std::string>{"", "a", "", "b"});
  CHECK(trim(" \ta b\r\n") == "a b");
  CHECK(trim(" \n").empty());
  CHECK(lowerCase("ÉCRAN.NII") == "Écran.nii");
}

TEST_CASE("Words part at any white space, and a whole number is all of its text") {
  CHECK(wordsOf(" a\t b\r\nc") == std::vector<std::string>{"a", "b", "c"});
  CHECK(wordsOf(" \t").empty());
  CHECK(wholeNumberIn("-12") == -12);
  for (const char* text : {"", "1.0", "1 ", "+1", "99999999999999999999"}) CHECK_FALSE(wholeNumberIn(text));
}

TEST_CASE("A quantile is the value of the nearest rank, or lies between two") {
  std::vector<int> values{40, 10, 30, 20};
  CHECK(quantile(values, 0) == 10);
  CHECK(quantile(values, 0.4) == 20);
  CHECK(quantile(values, 1) == 40);
  CHECK(interpolatedQuantile(values, 0.5) == 25);
  CHECK(interpolatedQuantile(values, 1) == 40);
  CHECK(quantile<int>({}, 0.5) == 0);
}

TEST_CASE("A number is read whole or refused") {
  CHECK(parseNumber(" +2.5e1 ", "x") == 25);
  CHECK(parseNumber("-.5", "x") == -0.5);
  for (const char* text : {"", "1,5", "2 mm", "nan", "inf", "1e999", "0x10", "--1", "+-1"}) {
    CAPTURE(text);
    CHECK_THROWS_WITH(parseNumber(text, "sigma"), mentions("sigma needs a number"));
  }
}

TEST_CASE("Parameters have defaults, and a refused value changes nothing") {
  constexpr Parameter kWidth{
      .name = "width", .kind = ParameterKind::Integer, .minimum = 1, .maximum = 9, .standard = 3};
  constexpr Parameter kLevel{.name = "level"};
  constexpr Parameter kMode{.name = "mode", .kind = ParameterKind::Choice, .choices = "fast|exact"};
  Parameters values;
  CHECK(values.number(kWidth) == 3);
  CHECK(values.choice(kMode) == "fast");
  CHECK_FALSE(values.isSet(kWidth));
  CHECK_THROWS_WITH(values.number(kLevel), mentions("level needs a value"));

  const Parameters before = values.set(kWidth, "9").set(kMode, "exact");
  CHECK_THROWS_WITH(values.set(kWidth, 10), mentions("between 1 and 9"));
  CHECK_THROWS_WITH(values.set(kWidth, 2.5), mentions("whole number"));
  CHECK_THROWS_WITH(values.set(kMode, "slow"), mentions("fast, exact"));
  CHECK_THROWS_AS(values.set(kLevel, std::nan("")), UsageError);
  CHECK(values == before);

  values.overrideWith(Parameters().set(kLevel, -4).set(kWidth, 1));
  CHECK(values == Parameters().set(kLevel, -4).set(kWidth, 1).set(kMode, "exact"));
  CHECK(values.unset(kWidth).number(kWidth) == 3);
}

TEST_CASE("A stage's progress maps into the whole, and cancelling reaches it") {
  double seen = 0;
  const Progress whole([&](double fraction) {
    seen = fraction;
    return fraction < 0.9;
  });
  whole.stage(0.5, 1).stage(0, 0.5).report(0.5);
  CHECK(seen == 0.625);
  CHECK_THROWS_AS(whole.stage(0.5, 1).report(0.9), Cancelled);
}

TEST_CASE("Pages come zeroed and aligned, and too many are an error") {
  const auto pages = allocatePages(10'000);
  CHECK(reinterpret_cast<std::uintptr_t>(pages.get()) % 4096 == 0);
  CHECK(std::count(pages.get(), pages.get() + 10'000, std::byte{0}) == 10'000);
  CHECK_THROWS_WITH(allocatePages(std::size_t{1} << 60), mentions("not enough memory"));
}

}  // namespace isofront::test
