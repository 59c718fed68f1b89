# What every line of lessons.programs starts with. The messages are model-written.
library(tm); library(SnowballC); library(wordcloud); library(e1071); set.seed(1)
x <- c(
  "Hello, World! it's 2 good-day zebra_x Apple", "the café  ÉCOLE £100 don't\tgo… now the", "",
  "b2b $5.00 a+b=c running dogs (the) Zebra\nline runs"
)
v <- VCorpus(VectorSource(x)); s <- Corpus(VectorSource(x))
terms_of <- function(control) for (k in list(v, s)) print(colSums(as.matrix(DocumentTermMatrix(k, control))))
spam <- c(
  "WINNER!! Claim your free prize now: call 09061701461", "Free entry to win £1000 cash. Text WIN to 80086",
  "URGENT! Your mobile has won a prize, call now to claim", "You've been selected for a free holiday. Reply YES",
  "Cash prizes every week! Text PLAY now, 150p/msg", "Call now for your free mobile upgrade",
  "Congratulations, you are winning cash today. Claim it", "Last chance: reply to claim your free tickets"
)
ham <- c(
  "I'm running late, call you later", "Are we meeting for lunch today?", "Thanks for dinner... see you at home",
  "Can't talk now, I'll call when I'm home", "Did you get the tickets for the university play?",
  "Lunch was lovely, thanks! Meeting moved to 3", "Running to the shop, need anything for dinner?",
  "Are you free later this week?", "Home late today - don't wait", "ok", "Added you to the meeting, see you later",
  "Good luck today, call me later"
)
sms <- data.frame(type = factor(rep(c("spam", "ham"), c(8, 12))), text = c(spam, ham))[sample(20), ]
clean <- tm_map(VCorpus(VectorSource(sms$text)), content_transformer(tolower))
clean <- tm_map(tm_map(tm_map(clean, removeNumbers), removeWords, stopwords()), removePunctuation)
clean <- tm_map(tm_map(clean, stemDocument), stripWhitespace)
dtm <- DocumentTermMatrix(clean)
