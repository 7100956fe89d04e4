package kube

import (
	"cmp"
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// +kubebuilder:rbac:groups="",resources=events,verbs=list;watch

// RecommendationReason is the reason of the events that give advice on the spot market.
const RecommendationReason = "SpotRecommendationGiven"

const byScalingGroup = "scalingGroup"

// Recommendation is such advice.
type Recommendation struct {
	// SpotPrice is empty for on demand.
	SpotPrice string
	Time      time.Time
}

// IndexRecommendations prepares a cache, which must hold no other events, for LatestRecommendation.
func IndexRecommendations(ctx context.Context, indexer client.FieldIndexer) error {
	return indexer.IndexField(ctx, &corev1.Event{}, byScalingGroup, func(event client.Object) []string {
		return []string{event.(*corev1.Event).InvolvedObject.Name}
	})
}

// LatestRecommendation returns the newest well-formed advice for an Auto Scaling group, or nil. If any namespaces are
// given, only their events count.
func (c Cluster) LatestRecommendation(ctx context.Context, group string, namespaces []string) (*Recommendation, error) {
	var events corev1.EventList
	if err := c.Client.List(ctx, &events, client.MatchingFields{byScalingGroup: group}); err != nil {
		return nil, err
	}
	var all []Recommendation
	for _, event := range events.Items {
		if price, ok := recommendedPrice(event.Message); ok && (len(namespaces) == 0 || slices.Contains(namespaces, event.Namespace)) {
			all = append(all, Recommendation{SpotPrice: price, Time: event.LastTimestamp.Time})
		}
	}
	if len(all) == 0 {
		return nil, nil
	}
	// The cache lists in no fixed order, and a tie that went both ways would replace nodes for ever.
	return new(slices.MaxFunc(all, func(a, b Recommendation) int {
		return cmp.Or(a.Time.Compare(b.Time), cmp.Compare(a.SpotPrice, b.SpotPrice))
	})), nil
}

var decimal = regexp.MustCompile(`^[0-9]{0,6}\.?[0-9]{1,12}$`)

func recommendedPrice(message string) (price string, ok bool) {
	var advice struct {
		APIVersion string `json:"apiVersion"`
		SpotPrice  string `json:"spotPrice"`
		UseSpot    *bool  `json:"useSpot"`
	}
	if json.Unmarshal([]byte(message), &advice) != nil || advice.APIVersion != "v1alpha1" || advice.UseSpot == nil {
		return "", false
	}
	if !*advice.UseSpot {
		return "", true
	}
	amount, _ := strconv.ParseFloat(advice.SpotPrice, 64)
	return advice.SpotPrice, decimal.MatchString(advice.SpotPrice) && amount > 0
}
