package spec

import (
	"strings"
	"time"
	_ "time/tzdata" // The image has no time zones of its own.

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
)

// The reasons for a hold.
const (
	ReasonLocked        = "Locked"
	ReasonOutsideWindow = "OutsideWindow"
)

const (
	daysInWeek = 7
	week       = daysInWeek * 24 * time.Hour
)

// HoldOf returns why none of a group's nodes may be replaced now, or nil. A window that is not valid never opens.
func HoldOf(group *v1alpha1.InstanceGroup, now time.Time) *provision.Hold {
	if strings.EqualFold(group.Annotations[v1alpha1.AnnotationLockUpgrades], "true") {
		return &provision.Hold{
			Reason:  ReasonLocked,
			Message: "the annotation " + v1alpha1.AnnotationLockUpgrades + " holds their replacement until it is removed",
		}
	}
	if len(group.Spec.Strategy.MaintenanceWindows) == 0 {
		return nil
	}
	hold := &provision.Hold{Reason: ReasonOutsideWindow, Message: "no maintenance window is valid"}
	for _, given := range group.Spec.Strategy.MaintenanceWindows {
		window, valid := parseWindow(field{findings: &findings{}}, given)
		if !valid {
			continue
		}
		opens := window.opening(now)
		if !opens.After(now) {
			return nil
		}
		if hold.Until.IsZero() || opens.Before(hold.Until) {
			hold.Until, hold.Message = opens, "the next maintenance window opens at "+opens.Format(time.RFC3339)
		}
	}
	return hold
}

type window struct {
	// days is empty for every day.
	days     map[time.Weekday]bool
	start    time.Time
	duration time.Duration
	zone     *time.Location
}

func parseWindow(f field, given v1alpha1.MaintenanceWindow) (w window, valid bool) {
	before := len(f.faults)
	w.days = map[time.Weekday]bool{}
	for i, name := range given.Days {
		day, known := weekday(name)
		if !known {
			f.at("days").item(i).faultf("is %.64q, and must be a day such as Sat or Saturday", name)
		}
		w.days[day] = true
	}
	var err error
	if w.start, err = time.Parse("15:04", given.Start); err != nil {
		f.at("start").faultf("is %.64q, and must be a time from 00:00 to 23:59", given.Start)
	}
	if w.duration, err = time.ParseDuration(given.Duration); err != nil || w.duration < time.Minute || w.duration > week {
		f.at("duration").faultf("is %.64q, and must be from 1m to 168h, such as 4h30m", given.Duration)
	}
	if w.zone, err = time.LoadLocation(given.TimeZone); err != nil || given.TimeZone == "Local" {
		f.at("timeZone").faultf("is %.64q, and must be an IANA name such as Europe/Paris", given.TimeZone)
	}
	return w, len(f.faults) == before
}

func weekday(name string) (day time.Weekday, known bool) {
	for day := time.Sunday; day <= time.Saturday; day++ {
		if respell(&name, day.String(), day.String()[:3]) {
			return day, true
		}
	}
	return 0, false
}

// opening returns the start of the first of the window's times that has not ended.
func (w window) opening(now time.Time) time.Time {
	// Days are counted on a calendar in UTC, where each has every time of day.
	year, month, today := now.In(w.zone).Date()
	for day := today - daysInWeek - 1; ; day++ {
		wall := time.Date(year, month, day, w.start.Hour(), w.start.Minute(), 0, 0, time.UTC)
		if len(w.days) > 0 && !w.days[wall.Weekday()] {
			continue
		}
		if opens := inZone(wall, w.zone); opens.Add(w.duration).After(now) {
			return opens
		}
	}
}

// inZone returns when a zone's clocks show a time. One that they skip comes as much later as they jump, never earlier.
func inZone(wall time.Time, zone *time.Location) time.Time {
	at := time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), 0, 0, zone)
	_, offset := at.Zone()
	shown := at.Add(time.Duration(offset) * time.Second)
	return at.Add(max(wall.Sub(shown), 0))
}
