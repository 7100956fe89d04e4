package spec

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

func FuzzWindowOpensWithinAWeek(f *testing.F) {
	f.Add("Sat", "02:00", "4h", "Europe/Paris", uint32(1_774_749_600))
	f.Add("sunday", "02:30", "1m", "America/New_York", uint32(1_772_953_200))
	f.Add("Mon", "23:59", "168h", "", uint32(0))
	f.Add("Someday", "24:00", "-1h", "Local", uint32(0))
	f.Fuzz(func(t *testing.T, day, start, duration, zone string, seconds uint32) {
		given := v1alpha1.MaintenanceWindow{Days: []string{day}, Start: start, Duration: duration, TimeZone: zone}
		window, valid := parseWindow(field{findings: &findings{}}, given)
		if !valid {
			return
		}
		g, now := NewWithT(t), time.Unix(int64(seconds), 0)
		opens := window.opening(now)
		g.Expect(opens.Add(window.duration)).To(BeTemporally(">", now))
		g.Expect(opens).To(BeTemporally("<=", now.Add(week+24*time.Hour)), "clocks have jumped by as much as a day")
	})
}
