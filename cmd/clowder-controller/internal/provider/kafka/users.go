package kafka

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/quintet-io/quintet/api/clowder/v1alpha1"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/provider"
	"github.com/quintet-io/quintet/internal/children"
)

func (c cluster) userName(holder string) string {
	return c.Env.Name + "-" + holder
}

// signsIn reports whether an app has a user of its own.
func (c cluster) signsIn(app *v1alpha1.ClowdApp) bool {
	return len(app.Spec.KafkaTopics) > 0 && !c.mode.EnableLegacyStrimzi
}

// addUsers adds one for each app's name. Namesakes in different namespaces share it, with the topics of both.
func (c cluster) addUsers(apps []*v1alpha1.ClowdApp, out *provider.Output) {
	holders := map[string][]*v1alpha1.ClowdApp{}
	for _, app := range apps {
		if c.signsIn(app) && app.Name != connectHolder {
			holders[app.Name] = append(holders[app.Name], app)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(holders)) {
		var topics []string
		for _, app := range holders[name] {
			for _, topic := range c.topicsOf(app) {
				if !slices.Contains(topics, topic.Name) {
					topics = append(topics, topic.Name)
				}
			}
		}
		out.AddForApps(c.user(c.namespace, name, allowing(topics...)), holders[name]...)
	}
}

func (c cluster) connectUser() children.Child {
	var spec userSpec
	if !c.mode.EnableLegacyStrimzi {
		spec = allowing("*")
	}
	return c.user(c.connectNamespace, connectHolder, spec)
}

func (c cluster) user(namespace, holder string, spec userSpec) children.Child {
	metadata := provider.Meta(namespace, c.userName(holder), c.EnvLabels(labels.Set{clusterLabel: c.name}))
	return provider.Exactly(provider.NewForeign(provider.KafkaUser, metadata, spec), children.Path{"spec"})
}

// allowing returns a user who may do anything with those topics, in any group.
func allowing(topics ...string) userSpec {
	rule := func(kind, name string) acl {
		return acl{Host: "*", Operation: "All", Resource: aclResource{Type: kind, Name: name, PatternType: "literal"}}
	}
	var rules []acl
	for _, topic := range topics {
		rules = append(rules, rule("topic", topic))
	}
	return userSpec{
		Authentication: &authentication{Type: scram},
		Authorization:  &authorization{Type: "simple", ACLs: append(rules, rule("group", "*"))},
	}
}
