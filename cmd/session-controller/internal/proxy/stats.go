package proxy

import "time"

// StatsPath is where the statistics port serves Stats.
const StatsPath = "/request_stats"

// Stats tells the controller when a user last did something in the session.
type Stats struct {
	// LastRequestTime is the time of the latest user traffic, or of the proxy's start if there has been none.
	LastRequestTime time.Time `json:"last_request_time"`
	// UserActivity says whether there has been any user traffic. It is nil in a reply
	// from Amalthea's proxy, whose LastRequestTime also moves on refused requests.
	UserActivity *bool `json:"user_activity,omitempty"`
}
