package charts_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"net"
	"net/http"
	"net/url"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/klauspost/compress/snappy"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"google.golang.org/protobuf/encoding/protowire"

	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

// prometheus is the URL of a real one, which scrapes nothing. It stands in for promtool, which conda-forge's package lacks.
type prometheus string

// startPrometheus fails if a rule's expression or one of its templates does not parse.
func startPrometheus(ruleFiles []string) prometheus {
	GinkgoHelper()
	program := filepath.Join(Must(testbed.Fetch(ctx, "prometheus", GinkgoWriter)), "prometheus")
	config := writeTemporary(Must(json.Marshal(Tree{"rule_files": ruleFiles})))
	free := Must(new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0"))
	Expect(free.Close()).To(Succeed())
	server := exec.CommandContext(ctx, program, "--config.file="+config, "--web.listen-address="+free.Addr().String(),
		"--web.enable-remote-write-receiver", "--storage.tsdb.path="+GinkgoT().TempDir(),
		"--storage.tsdb.min-block-duration=2d") // It takes samples that are up to half that old.
	server.Stderr = GinkgoWriter
	Expect(server.Start()).To(Succeed())
	DeferCleanup(func() {
		Expect(server.Process.Kill()).To(Succeed())
		Expect(server.Wait()).To(MatchError("signal: killed"))
	})
	p := prometheus("http://" + free.Addr().String())
	Eventually(p.call).WithArguments(http.MethodGet, "/-/ready", []byte{}).ShouldNot(BeEmpty())
	return p
}

func (p prometheus) call(method, path string, body []byte) ([]byte, error) {
	return answer(http.DefaultClient, Must(http.NewRequestWithContext(ctx, method, string(p)+path, bytes.NewReader(body))))
}

// answer returns the body of a successful response.
func answer(client *http.Client, request *http.Request) ([]byte, error) {
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusMultipleChoices {
		return nil, fmt.Errorf("%s: %s", response.Status, body)
	}
	return body, err
}

func ask[T any](p prometheus, path string) T {
	GinkgoHelper()
	var response struct{ Data T }
	Expect(json.Unmarshal(Must(p.call(http.MethodGet, path, nil)), &response)).To(Succeed())
	return response.Data
}

// loadedRule is an alert as Prometheus has read it. Duration is its `for`, in seconds.
type loadedRule struct {
	Name, Query string
	Duration    int
}

func (p prometheus) rules(c chart) []loadedRule {
	GinkgoHelper()
	type group struct {
		Name  chart
		Rules []loadedRule
	}
	groups := ask[struct{ Groups []group }](p, "/api/v1/rules").Groups
	var own []group
	Expect(groups).To(ContainElement(HaveField("Name", c), &own))
	return own[0].Rules
}

// held returns the labels of each result that a query has given in every minute of a period, as an alert's `for` requires.
func (p prometheus) held(query string, end time.Time, seconds int) (labels []map[string]string) {
	GinkgoHelper()
	parameters := url.Values{
		"query": {query}, "step": {"60"}, "start": {fmt.Sprint(end.Unix() - int64(seconds))}, "end": {fmt.Sprint(end.Unix())},
	}
	type result struct {
		Metric map[string]string
		Values []json.RawMessage
	}
	for _, result := range ask[struct{ Result []result }](p, "/api/v1/query_range?"+parameters.Encode()).Result {
		if len(result.Values) == seconds/60+1 {
			labels = append(labels, result.Metric)
		}
	}
	return labels
}

// write stores a series, with a sample for each minute from the start. The numbers are those of remote write's fields.
func (p prometheus) write(labels map[string]string, start time.Time, minutes int, values curve) {
	GinkgoHelper()
	field := func(message []byte, number protowire.Number, value []byte) []byte {
		return protowire.AppendBytes(protowire.AppendTag(message, number, protowire.BytesType), value)
	}
	var series []byte
	for _, name := range slices.Sorted(maps.Keys(labels)) {
		series = field(series, 1, field(field(nil, 1, []byte(name)), 2, []byte(labels[name])))
	}
	for minute := range minutes + 1 {
		if value := values(minute); !math.IsNaN(value) {
			sample := protowire.AppendFixed64(protowire.AppendTag(nil, 1, protowire.Fixed64Type), math.Float64bits(value))
			at := start.Add(time.Duration(minute) * time.Minute).UnixMilli()
			series = field(series, 2, protowire.AppendVarint(protowire.AppendTag(sample, 2, protowire.VarintType), uint64(at)))
		}
	}
	Must(p.call(http.MethodPost, "/api/v1/write", snappy.Encode(nil, field(nil, 1, series))))
}

// curve gives a series' value in each minute, or NaN while there is none.
type curve func(minute int) float64

var missing = steady(math.NaN())

func steady(value float64) curve { return func(int) float64 { return value } }

func rising(step float64) curve { return func(minute int) float64 { return step * float64(minute) } }

// then changes to another curve, which starts in that minute.
func (c curve) then(from int, next curve) curve {
	return func(minute int) float64 {
		if minute < from {
			return c(minute)
		}
		return next(minute - from)
	}
}
