# Three servers on a PostgreSQL that you provide. docs/cluster.md says what to make first.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: dread
spec:
  replicas: 3
  selector:
    matchLabels: {app: dread}
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  template:
    metadata:
      labels: {app: dread}
    spec:
      # Or the Service below would set DREAD_* variables of its own.
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: dread
          image: dread # Build docker/Dockerfile, and push it to your registry.
          env:
            - name: DREAD_DATABASE
              valueFrom:
                secretKeyRef: {name: dread, key: database}
            - {name: DREAD_LOG_FORMAT, value: json}
          ports:
            - {name: grpc, containerPort: 7770}
            - {name: http, containerPort: 7771}
          # The probes stay up while PostgreSQL is away, as a restart would lose unsaved play.
          # /healthz answers without TLS even when TLS is on, which a gRPC probe would not survive.
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 150
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            timeoutSeconds: 10
          # In a rush of new games, a probe waits behind them.
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 20
          lifecycle:
            # It leaves the Service before it sends its games away, so that they do not come back.
            preStop:
              exec: {command: [sleep, "5"]}
          # Dread sizes its threads and its overload guard by the limits, or else by the whole node.
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {cpu: "1", memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
---
apiVersion: v1
kind: Service
metadata:
  name: dread
spec:
  selector: {app: dread}
  ports:
    - {name: grpc, port: 7770, targetPort: grpc, appProtocol: kubernetes.io/h2c}
    - {name: http, port: 7771, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: dread
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: dread}
