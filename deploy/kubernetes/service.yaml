apiVersion: v1
kind: Service
metadata:
  name: nqueens
spec:
  selector:
    app.kubernetes.io/name: nqueens
  ports:
    - name: http
      port: 80
      targetPort: http
