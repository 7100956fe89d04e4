package charts_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/client-go/rest"

	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

// specifyMetrics runs each binary on the users' objects, since many series exist only once there is one.
func specifyMetrics(server *string) {
	for _, c := range charts {
		It(string(c)+" serves every series that its alerts name, to readers alone", func() {
			namespace := EnterNamespace()
			reader := Must(cluster.ServiceAccount(ctx, namespace, "prometheus"))
			set := []string{"metrics.secure=true", "metrics.readers[0].name=prometheus", "metrics.readers[0].namespace=" + namespace}
			set = append(set, map[chart][]string{sessions: {"clusterScoped=true"}, platform: {"webhooks.enabled=false"}}[c]...)
			release := Must(cluster.Install(ctx, testbed.Chart{Name: string(c), Namespace: namespace, Set: set}))
			command := release.Command(Must(binaries[c]()))
			command.Env = append(command.Env, "AWS_EC2_METADATA_DISABLED=true", "AWS_ENDPOINT_URL="+*server,
				"AWS_REGION=us-west-2", "AWS_ACCESS_KEY_ID=fake", "AWS_SECRET_ACCESS_KEY=fake")
			controller := Run(command)

			alerts := alertsIn(c.rule())
			Eventually(func() ([]string, error) {
				served, err := scrape(controller, reader.Config.BearerToken)
				return unserved(alerts, served), err
			}).Should(BeEmpty())
			Expect(scrape(controller, "")).Error().To(MatchError(HavePrefix("401")))
			Expect(scrape(controller, release.Config.BearerToken)).Error().To(MatchError(HavePrefix("403")))
		})
	}
}

// scrape does as the ServiceMonitor tells Prometheus to.
func scrape(controller *testbed.Controller, token string) (string, error) {
	scraper := Must(rest.HTTPClientFor(&rest.Config{BearerToken: token, TLSClientConfig: rest.TLSClientConfig{Insecure: true}}))
	request := Must(http.NewRequestWithContext(ctx, http.MethodGet, "https://"+controller.MetricsAddress+"/metrics", nil))
	body, err := answer(scraper, request)
	return string(body), err
}

var (
	// selectors finds a metric's name, and any label that it must have besides the release's.
	selectors = regexp.MustCompile(`(\w+)\{namespace="[^"]*", job="[^"]*"(?:, (\w+="[^"]*"))?`)
	groupings = regexp.MustCompile(`\b(?:by|on) \(([^)]*)\)`)
	// fromPrometheus holds the series and the labels that the scraper adds.
	fromPrometheus = []string{"up", "namespace", "job", "pod"}
)

// unserved lists the series that alerts select, and the labels that they group by, which a scrape lacks.
func unserved(alerts []alert, served string) (lacking []string) {
	for _, alert := range alerts {
		var selected []string
		for _, match := range selectors.FindAllStringSubmatch(alert.Expr, -1) {
			name, label := match[1], match[2]
			series := regexp.MustCompile(fmt.Sprintf(`(?m)^%s\b.*%s.*`, name, label)).FindString(served)
			selected = append(selected, series)
			if series == "" && !slices.Contains(fromPrometheus, name) {
				lacking = append(lacking, fmt.Sprintf("%s{%s}", name, label))
			}
		}
		for _, match := range groupings.FindAllStringSubmatch(alert.Expr, -1) {
			for label := range strings.SplitSeq(match[1], ", ") {
				hasLabel := regexp.MustCompile(`[{,]` + label + `=`).MatchString
				if !slices.Contains(fromPrometheus, label) && !slices.ContainsFunc(selected, hasLabel) {
					lacking = append(lacking, "the label "+label+" of "+alert.Alert)
				}
			}
		}
	}
	return lacking
}
