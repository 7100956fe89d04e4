package spec

import (
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

func TestTheLockHoldsInsideAWindow(t *testing.T) {
	g, always := NewWithT(t), strategy(`maintenanceWindows: [{start: "00:00", duration: 24h}]`)
	locked := groupWith(t, always, annotated(v1alpha1.AnnotationLockUpgrades, "TRUE"))
	g.Expect(HoldOf(locked, time.Unix(0, 0))).To(HaveField("Reason", ReasonLocked))
	g.Expect(HoldOf(groupWith(t, annotated(v1alpha1.AnnotationLockUpgrades, "false")), time.Unix(0, 0))).To(BeNil())
}

func TestAWindowThatIsNotValidNeverOpens(t *testing.T) {
	group := groupWith(t, strategy("maintenanceWindows: [{start: noon, duration: 24h}]"))
	NewWithT(t).Expect(HoldOf(group, time.Unix(0, 0))).To(HaveField("Reason", ReasonOutsideWindow))
}

func TestWindows(t *testing.T) {
	const (
		saturday = `{days: [sat], start: "22:00", duration: 4h}`
		newYork  = `{start: "02:30", duration: 1h, timeZone: America/New_York}`
		paris    = `{start: "02:30", duration: 1h, timeZone: Europe/Paris}`
	)
	for name, test := range map[string]struct{ windows, now, until string }{
		"before":                  {saturday, "2026-01-03T21:59:59Z", "2026-01-03T22:00:00Z"},
		"at the start":            {saturday, "2026-01-03T22:00:00Z", ""},
		"past midnight":           {saturday, "2026-01-04T01:59:59Z", ""},
		"at the end":              {saturday, "2026-01-04T02:00:00Z", "2026-01-10T22:00:00Z"},
		"the sooner of two":       {saturday + "," + paris, "2026-01-05T12:00:00Z", "2026-01-06T01:30:00Z"},
		"a skipped time, west":    {newYork, "2026-03-08T06:45:00Z", "2026-03-08T07:30:00Z"},
		"a skipped time, east":    {paris, "2026-03-29T00:45:00Z", "2026-03-29T01:30:00Z"},
		"after clocks go back":    {newYork, "2026-10-31T12:00:00Z", "2026-11-01T07:30:00Z"},
		"a day in the given zone": {`{days: [Monday], start: "08:00", duration: 1h, timeZone: Asia/Tokyo}`, "2026-01-04T23:30:00Z", ""},
	} {
		t.Run(name, func(t *testing.T) {
			g, until := NewWithT(t), ""
			now, err := time.Parse(time.RFC3339, test.now)
			g.Expect(err).NotTo(HaveOccurred())
			if hold := HoldOf(groupWith(t, strategy("maintenanceWindows: ["+test.windows+"]")), now); hold != nil {
				until = hold.Until.UTC().Format(time.RFC3339)
			}
			g.Expect(until).To(Equal(test.until))
		})
	}
}

func TestAHoldEndsWhenItSaysAndNoSooner(t *testing.T) {
	zones := []string{"", "America/Santiago", "Australia/Lord_Howe", "Europe/London", "Pacific/Kiritimati"}
	rapid.Check(t, func(t *rapid.T) {
		g, group := NewWithT(t), &v1alpha1.InstanceGroup{}
		group.Spec.Strategy.MaintenanceWindows = []v1alpha1.MaintenanceWindow{{
			Days:     rapid.SliceOfN(rapid.SampledFrom([]string{"Sun", "wed", "Saturday"}), 0, 2).Draw(t, "days"),
			Start:    fmt.Sprintf("%02d:30", rapid.IntRange(0, 23).Draw(t, "hour")),
			Duration: fmt.Sprintf("%dm", rapid.IntRange(1, 3000).Draw(t, "minutes")),
			TimeZone: rapid.SampledFrom(zones).Draw(t, "zone"),
		}}
		now := time.Date(2026, 1, rapid.IntRange(1, 365).Draw(t, "day"), rapid.IntRange(0, 23).Draw(t, "now"), 0, 0, 0, time.UTC)
		if hold := HoldOf(group, now); hold != nil {
			g.Expect(hold.Until.Sub(now)).To(BeNumerically("<=", week+time.Hour))
			g.Expect(HoldOf(group, hold.Until)).To(BeNil())
			g.Expect(HoldOf(group, hold.Until.Add(-time.Second))).To(HaveField("Message", hold.Message))
		}
	})
}
