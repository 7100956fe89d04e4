package settings

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

// minInterval keeps a mistaken unit from spending the account's quota of calls.
const minInterval = 10 * time.Millisecond

// Complete reads a retention of 0 as instance-manager does, and refuses values of the flags that cannot work.
func (s *Settings) Complete() error {
	s.Retention = cmp.Or(s.Retention, Defaults().Retention)
	faults := []error{
		validNamespace("config-namespace", s.ConfigNamespace),
		atLeast("config-retention", s.Retention, 1),
		atLeast("progress-interval", s.ProgressInterval, minInterval),
		atLeast("resync-interval", s.ResyncInterval, minInterval),
		atLeast("max-api-retries", s.AWS.MaxRetries, 0),
		atLeast("aws-burst", s.AWS.Burst, 1),
		atLeast("aws-fact-age", s.AWS.FactAge, 0),
		atLeast("aws-image-age", s.AWS.ImageAge, 0),
	}
	for _, namespace := range s.RecommendationNamespaces {
		faults = append(faults, validNamespace("spot-recommendation-namespaces", namespace))
	}
	if s.DefaultType != v1alpha1.TypeLaunchTemplate && s.DefaultType != v1alpha1.TypeLaunchConfiguration {
		faults = append(faults, fmt.Errorf("--default-scaling-configuration is %q, and must be %s or %s",
			s.DefaultType, v1alpha1.TypeLaunchTemplate, v1alpha1.TypeLaunchConfiguration))
	}
	if qps := s.AWS.QPS; qps <= 0 || math.IsNaN(qps) || math.IsInf(qps, 0) {
		faults = append(faults, fmt.Errorf("--aws-qps is %v, and must be a number above 0", qps))
	}
	return errors.Join(faults...)
}

func validNamespace(flag, name string) error {
	if faults := validation.IsDNS1123Label(name); len(faults) > 0 {
		return fmt.Errorf("--%s %q is not a namespace's name: %s", flag, name, strings.Join(faults, "; "))
	}
	return nil
}

func atLeast[T int | time.Duration](flag string, value, least T) error {
	if value < least {
		return fmt.Errorf("--%s is %v, and must be at least %v", flag, value, least)
	}
	return nil
}
