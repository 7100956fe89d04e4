package metrics

import "strings"

var (
	throttles     = counter("aws_api_throttle_total", "Requests that AWS throttled.", "service", "operation")
	cacheActivity = counter("aws_api_cache_activity", "Reads of AWS, by whether memory held the answer.",
		"service", "operation", "action")
	cacheFlushes = counter("aws_api_cache_flushes", "Remembered reads that a write outdated.", "service", "operation")
)

// Action is an operation of AWS as IAM names it, such as "iam:GetRole".
type Action string

func (a Action) labels(more ...string) []string {
	service, operation, _ := strings.Cut(string(a), ":")
	return append([]string{service, operation}, more...)
}

// Throttled counts an attempt that AWS refused for its rate.
func Throttled(action Action) { throttles.WithLabelValues(action.labels()...).Inc() }

// CacheHit counts a read that was answered from memory.
func CacheHit(action Action) { cacheActivity.WithLabelValues(action.labels("hit")...).Inc() }

// CacheMissed counts a read that went to AWS.
func CacheMissed(action Action) { cacheActivity.WithLabelValues(action.labels("miss")...).Inc() }

// CacheFlushed counts a remembered read that a write outdated.
func CacheFlushed(action Action) { cacheFlushes.WithLabelValues(action.labels()...).Inc() }
