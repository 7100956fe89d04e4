package decide

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/quintet-io/quintet/api/clowder/v1alpha1"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/appconfig"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/provider/unsupported"
)

// A takeover presumes that what Clowder left is of the present inputs, and restarts nothing. These functions find the
// cases in which it plainly is not, as after an edit that came while neither controller ran.

// hasUnappliedEdit reports whether the app's spec is known to be newer than its children.
func hasUnappliedEdit(app *v1alpha1.ClowdApp) bool {
	return app.Status.Generation != 0 && app.Status.Generation < app.Generation
}

// isStillTrue reports whether a config file tells the app the same facts as the wanted one. It overlooks where Clowder
// differs for the same inputs: the digests, the day's CA bundle, repeats, and other apps' endpoints.
func isStillTrue(content []byte, wanted appconfig.Config, app *v1alpha1.ClowdApp) bool {
	var file struct {
		appconfig.Config
		// Modes that are no longer on write these.
		TLSCAPath string `json:"tlsCAPath"`
		Hostname  string `json:"hostname"`
	}
	if json.Unmarshal(content, &file) != nil || file.TLSCAPath != "" || file.Hostname != "" {
		return false
	}
	return bytes.Equal(facts(file.Config, app), facts(wanted, app))
}

func facts(config appconfig.Config, app *v1alpha1.ClowdApp) []byte {
	weighed := func(endpoints []appconfig.Endpoint) []appconfig.Endpoint {
		distinct := map[string]appconfig.Endpoint{}
		for _, endpoint := range endpoints {
			if endpoint.App == app.Name || hasUnappliedEdit(app) {
				distinct[endpoint.App+"/"+endpoint.Name] = endpoint
			}
		}
		return slices.SortedFunc(maps.Values(distinct), func(a, b appconfig.Endpoint) int {
			return cmp.Or(cmp.Compare(a.App, b.App), cmp.Compare(a.Name, b.Name))
		})
	}
	config.Endpoints, config.PrivateEndpoints = weighed(config.Endpoints), weighed(config.PrivateEndpoints)
	config.HashCache, config.DependencyEndpoints, config.PrivateDependencyEndpoints = "", nil, nil
	if config.Database != nil {
		config.Database = new(*config.Database)
		config.Database.RDSCA = ""
	}
	return config.Encode()
}

// isOutdated reports whether a live pod is known not to be of the present spec and config.
func isOutdated(live, wanted *corev1.PodTemplateSpec, app *v1alpha1.ClowdApp) bool {
	const hash = v1alpha1.AnnotationConfigHash
	return hasUnappliedEdit(app) || live.Annotations[hash] != wanted.Annotations[hash] ||
		!slices.Equal(unsupported.Traces(live), unsupported.Traces(wanted))
}
