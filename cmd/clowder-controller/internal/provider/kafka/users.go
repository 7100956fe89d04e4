package kafka

import (
	"fmt"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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

// checkUserName refuses an app whose name would get it someone else's password. Environments can share a namespace,
// and Strimzi gives a new user the password in any Secret of its name.
func (c cluster) checkUserName(app string) error {
	name := c.userName(app)
	if user := c.Foreign(provider.KafkaUser, c.namespace, name); user != nil {
		owner := metav1.GetControllerOf(user)
		if owner != nil && (owner.Kind != v1alpha1.KindEnvironment || owner.Name != c.Env.Name) {
			return fmt.Errorf("the KafkaUser %s/%s belongs to %s %q; rename the app", c.namespace, name, owner.Kind, owner.Name)
		}
		return nil
	}
	ofUser := labels.Set{"strimzi.io/kind": provider.KafkaUser.Kind, clusterLabel: c.name}
	secret := c.Metadata("Secret", c.namespace, name)
	if secret != nil && !ofUser.AsSelectorPreValidated().Matches(labels.Set(secret.Labels)) {
		return fmt.Errorf("the Secret %s/%s has the name of the app's Kafka user; rename the app or, if the Secret is meant "+
			"for it, label that %s", c.namespace, name, ofUser)
	}
	return nil
}

// admitted returns the status of an app's user, once Strimzi has made its password.
func (c cluster) admitted(app string) (userStatus, error) {
	if err := c.checkUserName(app); err != nil {
		return userStatus{}, err
	}
	name := c.userName(app)
	live := c.Foreign(provider.KafkaUser, c.namespace, name)
	user := provider.Read[userStatus](live)
	if user.Status.Username == "" || user.Status.Secret == "" {
		return user, provider.Missing("kafka", fmt.Sprintf("KafkaUser '%s' in namespace '%s' is not ready", name, c.namespace))
	}
	return user, nil
}

// addUsers adds one for each app's name. Namesakes in different namespaces share it, with the topics of both.
func (c cluster) addUsers(apps []*v1alpha1.ClowdApp, out *provider.Output) {
	holders := map[string][]*v1alpha1.ClowdApp{}
	for _, app := range apps {
		if c.signsIn(app) && app.Name != connectHolder && c.checkUserName(app.Name) == nil {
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
