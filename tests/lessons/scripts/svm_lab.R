# Support vector machines on simulated data
library(e1071)

### A linear boundary
set.seed(10)
x <- matrix(rnorm(30*2), ncol=2)
y <- c(rep(-1,15), rep(1,15))
x[y==1,] <- x[y==1,] + 1.5
plot(x, col=(3-y), pch=19)
dat <- data.frame(x=x, y=as.factor(y))
head(dat, 3)
svmfit <- svm(y~., data=dat, kernel="linear", cost=10, scale=FALSE)
plot(svmfit, dat)
svmfit$index
summary(svmfit)

# The coefficients of the hyperplane
beta = drop(t(svmfit$coefs) %*% x[svmfit$index,])
beta0 = svmfit$rho
beta
-beta[1]/beta[2]
beta0/beta[2]

xtest=matrix(rnorm(20*2), ncol=2)
ytest=sample(c(-1,1), 20, rep=TRUE)
xtest[ytest==1,]=xtest[ytest==1,] + 1.5
testdat=data.frame(x=xtest, y=as.factor(ytest))
ypred=predict(svmfit, testdat)
table(predict=ypred, truth=testdat$y)

### A curved boundary
set.seed(3)
x=matrix(rnorm(160*2), ncol=2)
x[1:60,]=x[1:60,]+2
x[61:110,]=x[61:110,]-2
y=c(rep(1,110),rep(2,50))
dat=data.frame(x=x,y=as.factor(y))
train=sample(160,80)
svmfit=svm(y~., data=dat[train,], kernel="radial", gamma=1, cost=1e5)
summary(svmfit)
table(true=dat[-train,"y"], pred=predict(svmfit,newdata=dat[-train,]))
fitted=attributes(predict(svmfit,dat[train,],decision.values=TRUE))$decision.values
head(fitted)

make.grid = function(x, n = 5) {
  grange = apply(x, 2, range)
  x1 = seq(from = grange[1,1], to = grange[2,1], length = n)
  x2 = seq(from = grange[1,2], to = grange[2,2], length = n)
  expand.grid(x.1 = x1, x.2 = x2)
}
xgrid = make.grid(x)
xgrid[1:6,]
ygrid = predict(svmfit, xgrid)
plot(xgrid, col = c("red","blue")[as.numeric(ygrid)], pch = 20, cex = .2)
points(x[train,][svmfit$index,], pch = 5, cex = 2)
matrix(as.numeric(ygrid), 5, 5)

### Three classes
x=rbind(x, matrix(rnorm(40*2), ncol=2))
y=c(y, rep(0,40))
x[y==0,2]=x[y==0,2]+3
dat=data.frame(x=x, y=as.factor(y))
svmfit=svm(y~., data=dat, kernel="radial", cost=10, gamma=1)
table(svmfit$fitted, dat$y)
