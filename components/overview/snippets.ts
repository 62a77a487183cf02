export interface Snippet {
  label: string;
  install?: string;
  code: string;
}

export function environmentFor(endpoint: string, key: string): string {
  return [
    `export OTEL_EXPORTER_OTLP_ENDPOINT="${endpoint}"`,
    `export OTEL_EXPORTER_OTLP_HEADERS="Authorization=Bearer%20${key}"`,
    'export OTEL_SERVICE_NAME="my-agent"',
    'export OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT=10000',
  ].join('\n');
}

const PYTHON_PACKAGES = 'opentelemetry-sdk opentelemetry-exporter-otlp-proto-http';
const PYTHON_PROVIDER = `from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor

provider = TracerProvider()
provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
trace.set_tracer_provider(provider)`;

export function snippetsFor(endpoint: string, key: string): Snippet[] {
  return [
    {
      label: 'OpenAI, Node',
      install: 'npm install @opentelemetry/sdk-node @arizeai/openinference-instrumentation-openai',
      code: `import { OpenAIInstrumentation } from '@arizeai/openinference-instrumentation-openai';
import { NodeSDK } from '@opentelemetry/sdk-node';
import OpenAI from 'openai';

new NodeSDK().start();
new OpenAIInstrumentation().manuallyInstrument(OpenAI);`,
    },
    {
      label: 'OpenAI, Python',
      install: `pip install ${PYTHON_PACKAGES} openinference-instrumentation-openai`,
      code: `from openinference.instrumentation.openai import OpenAIInstrumentor
${PYTHON_PROVIDER}
OpenAIInstrumentor().instrument()`,
    },
    {
      label: 'Vercel AI SDK',
      install: 'npm install @opentelemetry/sdk-node @ai-sdk/otel',
      code: `import { OpenTelemetry } from '@ai-sdk/otel';
import { NodeSDK } from '@opentelemetry/sdk-node';
import { registerTelemetry } from 'ai';

new NodeSDK().start();
registerTelemetry(new OpenTelemetry());`,
    },
    {
      label: 'LangChain',
      install: `pip install ${PYTHON_PACKAGES} openinference-instrumentation-langchain`,
      code: `from openinference.instrumentation.langchain import LangChainInstrumentor
${PYTHON_PROVIDER}
LangChainInstrumentor().instrument()`,
    },
    {
      label: 'Pydantic AI',
      install: `pip install ${PYTHON_PACKAGES}`,
      code: `from pydantic_ai import Agent
${PYTHON_PROVIDER}
Agent.instrument_all()`,
    },
    {
      label: 'Langfuse',
      code: `# Keep your instrumentation, and change only these.
export LANGFUSE_BASE_URL="${endpoint}"
export LANGFUSE_PUBLIC_KEY="headwater"
export LANGFUSE_SECRET_KEY="${key}"`,
    },
  ];
}
