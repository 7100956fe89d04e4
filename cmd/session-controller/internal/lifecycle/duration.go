package lifecycle

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"time"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
)

const day = 24 * time.Hour

var (
	durationTerm  = regexp.MustCompile(`^\s*(\d+(?:\.\d+)?)\s*([a-zµ]+)\s*`)
	durationUnits = map[string]time.Duration{
		"ns": time.Nanosecond, "us": time.Microsecond, "µs": time.Microsecond, "ms": time.Millisecond,
		"s": time.Second, "sec": time.Second, "secs": time.Second, "second": time.Second, "seconds": time.Second,
		"m": time.Minute, "min": time.Minute, "mins": time.Minute, "minute": time.Minute, "minutes": time.Minute,
		"h": time.Hour, "hr": time.Hour, "hrs": time.Hour, "hour": time.Hour, "hours": time.Hour,
		"d": day, "day": day, "days": day,
		"w": 7 * day, "wk": 7 * day, "week": 7 * day, "weeks": 7 * day,
	}
)

// parseDuration reads the forms that the schema admits. The API server's own parser skips what it does not know,
// and would take "1.5d" as five days, and "6M" as minutes.
// A deadline deletes data, so this one guesses nothing.
func parseDuration(text v1alpha1.Duration) (time.Duration, error) {
	if d, err := time.ParseDuration(string(text)); err == nil && d >= 0 {
		return d, nil
	}
	var nanoseconds float64
	for rest := string(text); rest != ""; {
		term := durationTerm.FindStringSubmatch(rest)
		if term == nil || durationUnits[term[2]] == 0 {
			return 0, fmt.Errorf("%.40q is not a duration such as 90s, 1h30m or 2d", text)
		}
		count, err := strconv.ParseFloat(term[1], 64)
		nanoseconds += count * float64(durationUnits[term[2]])
		if err != nil || nanoseconds >= math.MaxInt64 {
			return 0, fmt.Errorf("%.40q is longer than 292 years", text)
		}
		rest = rest[len(term[0]):]
	}
	return time.Duration(nanoseconds), nil
}
