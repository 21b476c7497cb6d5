#include "analytics/statistics.h"

#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace dread {
namespace {

constexpr double z = 1.959963984540054;

Estimate around(double value, double variance, double degrees_of_freedom) {
  const double reach = variance > 0 ? quantile(boost::math::students_t(degrees_of_freedom), 0.975) *
                                          std::sqrt(variance)
                                    : 0;
  return {value, {{value - reach, value + reach}}};
}

}  // namespace

void Mean::add(double value) {
  const double from_old = value - mean_;
  mean_ += from_old / ++count_;
  squares_ += from_old * (value - mean_);
}

Estimate Mean::estimate() const {
  return count_ < 2 ? Estimate{mean_} : around(mean_, variance_of_mean(), count_ - 1);
}

Estimate Mean::less(const Mean& other) const {
  if (count_ == 0 || other.count_ == 0) return {};
  if (count_ < 2 || other.count_ < 2) return {mean_ - other.mean_};
  const double a = variance_of_mean();
  const double b = other.variance_of_mean();
  return around(mean_ - other.mean_, a + b,
                (a + b) * (a + b) / (a * a / (count_ - 1) + b * b / (other.count_ - 1)));
}

Estimate Share::estimate() const {
  if (count == 0) return {};
  const double centre = (hits + z * z / 2) / (count + z * z);
  const double reach = z * std::sqrt(hits * (count - hits) / count + z * z / 4) / (count + z * z);
  return {hits / count, {{clamp01(centre - reach), clamp01(centre + reach)}}};
}

Estimate Share::less(const Share& other) const {
  const Estimate a = estimate();
  const Estimate b = other.estimate();
  if (!a.interval || !b.interval) return {};
  const double value = a.value - b.value;
  return {value,
          {{value - std::hypot(a.value - a.interval->min, b.interval->max - b.value),
            value + std::hypot(a.interval->max - a.value, b.value - b.interval->min)}}};
}

}  // namespace dread
