package scaling

import (
	"maps"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/spec"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/userdata"
)

const (
	mostPods           = 110
	defaultHostPods    = 2
	addressesPerPrefix = 16
)

// node returns what the user data is made from.
func (d *decision) node(lifecycle string) userdata.Node {
	labels := map[string]string{}
	maps.Copy(labels, spec.RoleLabels(d.subject.Group, d.cluster.Version))
	labels[v1alpha1.LabelLifecycle], labels[v1alpha1.LabelImage] = lifecycle, d.resolved.image
	return userdata.Node{
		Group: d.subject.Group, Cluster: *d.cluster, Labels: labels, MaxPods: d.maxPods(),
		WindowsLooksUpCluster: d.settings.WindowsLooksUpCluster,
	}
}

// maxPods returns 0 to leave it to the image.
func (d *decision) maxPods() int64 {
	annotations, machine := d.subject.Group.Annotations, d.resolved.machine
	if options := d.config.BootstrapOptions; options != nil && options.MaxPods > 0 {
		return options.MaxPods
	}
	if annotations[v1alpha1.AnnotationCustomNetworking] != "true" {
		return 0
	}
	// Custom networking gives pods neither the first interface, nor any interface's first address.
	addresses := (machine.Interfaces - 1) * (machine.Addresses - 1)
	if annotations[v1alpha1.AnnotationPrefixAssignment] == "true" {
		addresses *= addressesPerPrefix
	}
	hostPods, err := strconv.ParseInt(annotations[v1alpha1.AnnotationHostPods], 10, 32)
	if err != nil {
		hostPods = defaultHostPods
	}
	return min(addresses+hostPods, mostPods)
}

// market records the lifecycle, and returns the spot price in force, or "".
func (d *decision) market() (spotPrice string) {
	status := &d.plan.Status
	spotPrice = d.config.SpotPrice
	if d.templated && !d.config.UseSpotPrice {
		if spotPrice != "" {
			d.plan.Notef("spotPrice is unused, because a launch template asks for spot instances only with useSpotPrice")
		}
		spotPrice, status.SpotRecommendation = "", nil
	} else if status.SpotRecommendation = d.advice(); status.SpotRecommendation != nil {
		spotPrice = status.SpotRecommendation.SpotPrice
	}
	status.UsingSpotRecommendation = status.SpotRecommendation != nil

	switch mixed := mixedPolicyOf(d.subject.Group); {
	case spotPrice != "":
		status.Lifecycle = v1alpha1.LifecycleSpot
	case mixed != nil && spec.SpotPercent(mixed) > 0:
		status.Lifecycle = v1alpha1.LifecycleMixed
	default:
		status.Lifecycle = v1alpha1.LifecycleNormal
	}
	return spotPrice
}

// advice returns the recommendation that applies. Events expire, and that must not change the price.
func (d *decision) advice() *v1alpha1.SpotRecommendation {
	status, event := &d.plan.Status, d.recommendation
	kept := status.SpotRecommendation
	switch {
	case event != nil && (kept == nil || !event.Time.Before(kept.Time.Time)):
		return &v1alpha1.SpotRecommendation{SpotPrice: event.SpotPrice, Time: metav1.NewTime(event.Time), InPlaceOf: d.config.SpotPrice}
	case kept != nil && kept.InPlaceOf == d.config.SpotPrice:
		return kept
	case kept == nil && status.UsingSpotRecommendation && d.launches.attached != nil:
		// The predecessor followed one, and stored only that it did.
		return &v1alpha1.SpotRecommendation{SpotPrice: d.launches.attached.SpotPrice, InPlaceOf: d.config.SpotPrice}
	default:
		return nil
	}
}
